"""Words that hint at what a heading is for. They are only good for a guess, and never give a kind.

Each list is parted by commas. A closing * stands for any ending, and accents are ignored. Chinese,
Japanese and Korean words count wherever they stand.
"""

COMING = """
    next, upcoming, immediate*, tomorrow*, nächst*, naechst*, próxim*, siguiente*, inmediat*, imediat*,
    prochain*, suivant*, prossim*, proper*, volgende, następn*, sonraki, tiếp theo, selanjutnya, след*,
    дальнейш*, ближайш*, наступн*, 次, 다음, 下一, 下步, 下次, 下个, 接下来, 接下來"""
UNFINISHED = """
    remaining, pending, outstanding, open, unfinished, incomplete, left, planned, follow up, offen*,
    verbleibend*, ausstehend*, pendient*, pendent*, restant*, aberto*, оставш*, открыт*, текущие, 残,
    未完了, 未完成, 未着手, 引き継ぎ, 남은, 미완료, 잔여, 剩余, 剩餘, 遗留, 后续, 後續, 후속"""
LATER = "future, futur*, 今後, 향후, 앞으로, 未来"
WORK = """
    step*, task*, action*, work, item*, priorit*, move, moves, todo*, to do, job, goal*, objective*,
    focus, plan, checklist, schritt*, aufgabe*, punkte, paso*, tarea*, accion*, passo*, passi, tarefa*,
    ação, ações, étape*, tâche*, tasqu*, stap*, krok*, adım*, bước, langkah, шаг*, задач*, действи*,
    крок*, ステップ, タスク, 作業, やる, やり, すべき, こと, 一手, 課題, 予定, アクション, 단계, 작업,
    할 일, 할일, 할 것, 해야, 과제, 계획, 스텝, 步, 任务, 任務, 工作, 计划, 計劃, 事项, 事項, 要做"""
OCCASION = """
    session*, time, chat, phase, milestone, sprint, sitzung, sesión, sessão, sessió, sessione, сесси*,
    этап*, セッション, 回, 세션, 会话, 阶段, 階段"""
SAYS_NEXT = """
    what s next, what is next, whats next, what comes next, do next, next up, up next, first action*,
    first task, first thing*, 下一步, 接下来, 接下來, что дальше, wie es weitergeht, qué sigue,
    prima azione, primer paso, erster schritt, première étape, 第一個動作"""
SAYS_TO_DO = """
    todo*, to do, to dos, need to do, needs to be done, needs doing, needs to happen, what s left,
    what is left, what remains, where to pick up, where to resume, pick up here, resume here,
    continue here, continue from, your task*, your job, noch fehlt, zu tun, por hacer, qué falta,
    que falta, à faire, da fare, a fazer, do zrobienia, te doen, còn làm, cần làm, yapılacak*,
    запланировано, осталось, 待办, 待辦, 待完成, 待完善, 待实现, 待开发, 待处理, 待做, やること, 해야 할,
    할 일,
    what needs, needs work, still to do, left to do, yet to do, cosa resta, cosa manca"""
LOOSELY_TO_DO = """
    pending, remaining, outstanding, follow up*, followup*, backlog, not done, not yet done, not started,
    priorit*, priorytet*, prioridad*, приоритет*, 優先, 优先, 우선순위, short term, near term,
    open loops, loose ends, offen, pendiente*, pendência*, pendente*, планы, план, in progress,
    in flight, in arbeit, en curso, em andamento, en cours, в работе, 進行中, 进行中, 진행 중, work plan,
    implementation plan, action plan, 후속, 后续, 後續, 未完了, 未完成, 미완료, 残課題, 残存課題,
    queue, on deck, not implemented, 未実装, 未实现, 미구현"""

RECENT = """
    recent*, latest, last session, this session, today*, tonight, letzte*, kürzlich*, reciente*, últim*,
    récent*, недавн*, последн*, 最近, 直近, 今回, 本次, 本轮, 本輪, 近期, 최근, 이번"""
CHANGES = """
    change*, work, update*, progress, activity, fixes, änderung*, cambio*, mudança*, alteraç*, modifi*,
    изменени*, 変更, 作業, 更新, 变更, 變更, 改动, 修改, 更改, 优化, 工作, 변경, 작업"""
ACHIEVED = """
    completed, accomplish*, achievement*, achieved, shipped, delivered, finished, was done, been done,
    s done, is done, got done, work done, we did, i did, session built, session did, we achieved,
    we changed, we fixed, was fixed, was changed, progress made, things done, everything done, zrobione,
    đã làm, we built, was built, what changed, changes made, fixes applied, was implemented,
    been implemented, erledigt*, abgeschlossen*, gemacht, umgesetzt, gebaut, completad*, completat*,
    realizad*, se hizo, hecho, feito, concluíd*, fatto, réalisé*, accompli*, été fait, сделан*,
    выполнен*, реализован*, завершен*, 完了した, 構築済, 対応済, 修正済, 成果, 完了済, 完了事項,
    完了タスク, 実装済, 実装され, 実装した, 実施した, やったこと, 已完成, 已实现, 已實現, 完成的, 완료된,
    완료한, 완료 작업, 완료 사항, 한 일, 해결한,
    been built, we have built, is built, s built"""
LOG = """
    implemented, built, landed, progress, summary of changes, summary of work, changelog, change log,
    work log, worklog, session log, progress log, historical log, session history, session summary,
    work summary, problem solved, problems solved, bugs fixed, issues fixed, 作業ログ, 作業履歴,
    作業内容, 変更履歴, 更新日志, 工作记录, 작업 요약, 작업 내역, 작업 내용, 작업 이력,
    done, s live"""

NOW = """
    current*, present, right now, aktuell*, actual*, atual*, actuel*, attual*, текущ*, поточн*, 現在,
    今の, 当前, 當前, 目前, 현재"""
STATE = """
    state, status, situation, progress, stand, zustand, estado, situación, situação, état, statut, stato,
    состояни*, статус*, стан, 状態, 状況, ステータス, 進捗, 状态, 狀態, 进度, 進度, 상태, 상황, 현황"""
SAYS_STATE = """
    where we are, where things stand, where we left off, where we stopped, where it stands,
    state of play, où en est, où on en est, where we re at, where we are now, onde paramos, onde estamos,
    dónde estamos, wo wir stehen, 現状, 现状, 現況"""
SNAPSHOT = "snapshot, what works, what s working, what is working, was funktioniert, 進捗, 进度, 진행 상황"
FOCUS = """
    focus, work, task, context*, phase, fokus, foco, enfoque, фокус*, タスク, 作業, フォーカス, 焦点,
    重点, 任务, 工作, 포커스, 작업"""

PITFALL = """
    trap*, gotcha*, pitfall*, caveat*, footgun*, landmine*, quirk*, sharp edges, lesson*, watch out,
    watch for, not to do, to avoid, didn t work, did not work, dead end*, stolper*, fallstrick*, fallen,
    trampa*, lecciones, piège*, armadilha*, lições, грабли, подводн*, 落とし穴, 注意, ハマ, はまり, 罠,
    教訓, 教训, 坑, 陷阱, 주의, 함정, 교훈,
    watchout*, trappol*"""
KNOWN = "known, common, bekannt*, conocid*, conhecid*, connu*, noti, известн*, 既知, 已知, 常见, 알려진"
TROUBLE = """
    issue*, problem*, problèm*, bug*, limitation*, constraint*, risk*, challenge*, einschränkung*, gap*,
    limitaci*, limitaç*, проблем*, ограничени*, 問題, 制限, 制約, 课题, 问题, 限制, 문제, 이슈, 제약,
    제한"""
CAUTION = """
    warning*, alert*, advertencia*, warnung*, avertissement*, d attention, things to know, good to know,
    keep in mind, learnings, troubleshooting, don t touch, do not touch, risk*, risiken, riesgos, riscos,
    риски, トラブルシュー, 故障排, 风险, 트러블슈팅"""
WEIGHTY = """
    important*, critical, key, load bearing, wichtig*, importante*, важн*, 重要, 关键, 중요"""
KNOWLEDGE = """
    note*, context, reminder*, information, finding*, insight*, fact*, consideration*, hinweis*, nota*,
    заметк*, замечани*, メモ, 提醒, 提示, 说明, 메모"""

DECISION = """
    decision*, decided, design choices, entscheidung*, decisión, decisão, decisões, beslissing*, decyzj*,
    quyết định, karar*, решения, рішення, 決まって, 決定, 決着, 設計判断, 决策, 决定, 決策, 결정"""
UNDECIDED = """
    open, need*, required, to make, to be made, rule*, tree, point*, criteria, matrix, offen*,
    pendiente*, pendente*, 待, 필요, 트리"""

# A heading with one of these is about that, even if it names the next session or finished work too.
OTHER_TOPICS = """
    file*, command*, rule*, note*, context, prompt*, quick start, template*, protocol*, criteria,
    reference*, doc, docs, definition, how to, js, question*, management, machine, datei*, befehl*,
    comando*, archivo*, arquivo*, файл*, команд*, ファイル, コマンド, 文件, 命令, 管理, 파일, 명령, 관리"""
CONDITIONS = "before, after, when, once, if"
NEGATING = "未, 미"  # As prefixes, these are left over when the word after them is taken out.
# "Decisions (do not reopen)" insists on its items, though it holds a word that would otherwise cast doubt.
INSISTING = """
    do not re*, don t re*, do not change, don t change, do not undo, don t undo, do not skip,
    do not lose, don t forget, nicht ändern, 不要改, 不要重, 勿, already"""
# These would keep a heading from giving a kind, but need not stop a guess.
HARMLESS_TO_A_GUESS = """
    be was were have has recommended suggested proposed planned detailed needed updated expected ranked
    sorted numbered locked concrete specific actual possible optional likely logical identified observed
    noted confirmed finalized documented intended requested scheduled queued assigned related quick full
    s yet just through al un una di da per cosa che que qué lo para por com em für zu im von ce qui
    по для на что"""
