"""The names that people give each section, in nine languages."""

from holdover.text.sections import Section

# A name with * also counts inside a longer heading, as a guess that is good enough to add a line under.
# A name with + says more than its section does, so it stays with its items: "Failed approaches: Kafka".
NAMES = {
    Section.NEXT: """
        *next task, *next step, *next steps, next, next up, up next, next action, *next actions,
        next tasks, what's next, what next, what to do next, next session, *next session priorities,
        *pick up here, resume here, start here, if resuming cold, plan, todo, to do, action items,
        *下一步, 下一步计划, 下一步工作, 后续步骤, 接下来, 下一个任务, 待办, 待办事项, 待辦事項,
        *次のステップ, *次のタスク, 次にやること, 次のアクション, 次回の作業, 次の作業, *다음 단계,
        *다음 작업, 다음 할 일, 할 일, *nächste schritte, nächster schritt, nächste aufgabe,
        *próximos pasos, siguientes pasos, siguiente paso, próxima tarea, siguiente tarea,
        *prochaines étapes, prochaine étape, prochaine tâche, à faire, *próximos passos, próximo passo,
        próxima tarefa, *следующие шаги, следующий шаг, следующая задача, что дальше""",
    Section.BLOCKER: """
        *blocker, *blockers, blocked, blocked on, blocked by, blocking issues, waiting on, 阻塞, 阻塞项,
        阻塞问题, 阻碍, *ブロッカー, 障害, 블로커, 차단 요소, 막힌 부분, blockaden, hindernisse,
        bloqueos, bloqueo, bloqueadores, blocages, blocage, points bloquants, bloqueios, bloqueio,
        impedimentos, блокеры, блокер, препятствия""",
    Section.STATE: """
        state, status, *current state, *current status, system state, project status, build status,
        where we are, where we are right now, where things stand, batch status, *当前状态, 状态, 现状,
        目前狀態, 當前狀態, 当前进度, *現在の状態, *現在の状況, 現状, 状態, ステータス, *현재 상태,
        상태, 현황, 현재 상황, *aktueller stand, stand, zustand, *estado actual, estado, *état actuel,
        état, statut, *estado atual, status atual, situação atual, *текущее состояние, текущий статус,
        состояние, статус""",
    Section.UNVERIFIED: """
        *unverified, untested, not verified, not yet verified, not tested, needs verification, unproven,
        未验证, 待验证, 未驗證, *未検証, 未確認, 미검증, 미확인, ungeprüft, nicht verifiziert,
        sin verificar, no verificado, non vérifié, à vérifier, não verificado, не проверено,
        непроверенное""",
    Section.FILE: """
        *key files, files, *important files, relevant files, *files to read, files to read first,
        files reference, critical files, *关键文件, 重要文件, 相关文件, 關鍵檔案, *重要なファイル,
        重要ファイル, 主要ファイル, 関連ファイル, *주요 파일, 핵심 파일, 관련 파일, *wichtige dateien,
        dateien, befehle, *archivos clave, archivos importantes, *fichiers clés, fichiers importants,
        *arquivos chave, arquivos importantes, arquivos principais, *ключевые файлы, важные файлы""",
    Section.TRAP: """
        *traps, trap, *gotchas, gotcha, *pitfalls, caveats, warnings, watch out, *lessons learned,
        *known issues, +dead ends, *+failed approaches, +what didn't work, +what did not work, footguns,
        *注意事项, 注意事項, 陷阱, 踩坑, 踩坑记录, 已知问题, *注意点, 落とし穴, ハマりどころ,
        既知の問題, *주의사항, 주의 사항, 함정, 알려진 문제, *stolperfallen, *fallstricke,
        bekannte probleme, trampas, problemas conocidos, lecciones aprendidas, *pièges,
        problèmes connus, *armadilhas, pegadinhas, problemas conhecidos, *подводные камни, ловушки,
        грабли, известные проблемы""",
    Section.DECISION: """
        *decisions, decision, decisions made, design decisions, technical decisions,
        architecture decisions, decision log, settled, *决策, 决定, 关键决策, 已做决定, 決策, *決定事項,
        決定, *技術的決定, 決着済, *결정 사항, 결정사항, 결정, 주요 결정, *entscheidungen, *decisiones,
        decisiones clave, decisiones tomadas, *décisions, décisions prises, *decisões, decisões tomadas,
        решения, *принятые решения, ключевые решения""",
    Section.QUESTION: """
        *open questions, open question, questions, unresolved questions, unanswered questions,
        +parking lot, *待确认问题, 待解决问题, 未决问题, 开放问题, 疑问, *未解決の質問, 未決事項,
        確認事項, 質問, *미해결 질문, 열린 질문, 질문, *offene fragen, fragen, *preguntas abiertas,
        preguntas pendientes, preguntas, *questions ouvertes, questions en suspens,
        *perguntas em aberto, questões em aberto, perguntas abertas, *открытые вопросы, вопросы""",
    Section.DONE: """
        completed tasks,
        done, completed, completed work, work completed, work done, accomplished, accomplishments,
        *what was done, *what has been done, what we did, what got done, *what was accomplished,
        recent changes, result, results, session log, history, *已完成, 已完成工作, 完成情况, 最近更改,
        完了, *完了した作業, 完了したこと, 実施内容, やったこと, 直近の変更点,
        このセッションで入ったもの, 완료, *완료된 작업, 완료한 작업, *erledigt,
        in dieser session erledigt, abgeschlossen, hecho, completado, trabajo realizado, fait, terminé,
        travail effectué, feito, concluído, o que foi feito, сделано, *что сделано, выполнено""",
    Section.RULE: """
        rules, rule, *house rules, *ground rules, *standing rules, standing instructions, 规则, 規則,
        ルール, 규칙, regeln, reglas, règles, regras, правила""",
    Section.ABOUT: """
        about us, about me, about you, who we are, 关于我们, 私たちについて, 우리 소개, über uns,
        sobre nosotros, à propos de nous, sobre nós, о нас""",
    Section.THREAD: """
        *open threads, loose ends, *open loops, open items, offen, in arbeit, 未完话题, 残存課題,
        残課題, 진행 중인 이야기, offene themen, temas abiertos, sujets en cours, assuntos em aberto,
        открытые темы""",
    Section.MEMORY: """
        *worth remembering, things to remember, memories, 值得记住, 覚えておくこと, 기억할 것,
        merkenswert, para recordar, à retenir, para lembrar, стоит запомнить""",
    Section.RESOLVED: """
        resolved, 已解决, 解決済み, 해결됨, gelöst, resuelto, résolu, resolvido, решено""",
}

# Names that can introduce an entry in the heading itself, as in "Decision: Postgres".
LABELS = (
    "decision",
    "trap",
    "traps",
    "gotcha",
    "gotchas",
    "blocker",
    "rule",
    "question",
    "open question",
    "done",
)
