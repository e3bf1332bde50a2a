"""The other words that stand beside a section's name in a heading, in the same nine languages."""

# Words that leave a section what it is. A heading with any word that is not here gives no kind.
HARMLESS = """
    the a an our my your their its this these those that it them all some any other more and or of in
    on for from to with by as at if is are we i you me us so far up how why what
    key main major current currently immediate exact important critical relevant
    known general common additional further new recent latest top high technical design architecture
    architectural project repo repository codebase code coding work working session sessions chat chats
    conversation today now summary overview list notes details short brief required must verified
    newest first most order ordered priority priorities prioritized prioritised read do made taken agreed
    hit found learned discovered encountered rationale reasons reasoning verbatim user users person
    always still active standing permanent hard strict force effect apply applies valid follow keep
    remember mind continued cont please resume resuming when system environment claims
    der die das unsere wichtige wichtigste aktuelle aktueller aktuelles weitere und dieser neueste zuerst
    el la los las nuestras nuestros importantes principales actuales actual clave y de del esta sesión
    le les nos importants actuelles actuels clés et du cette maison casa proyecto projet projeto projekt
    o os nossas nossos principais atuais atual e da desta sessão
    наши важные основные текущие ключевые главные и этой сессии проекта
    重要 主要 关键 關鍵 当前 目前 本次 项目 我们 技术 的 和 与 已 された 済み
    主な 現在 今回 基本 一覧 な の と
    주요 중요 중요한 현재 이번 세션 우리 기본 및"""

# These hold a negation, and yet leave the items in force: "Rules (never break these)".
INSISTING = (
    r"(?i)\b(?:do not|don['’]t|never) (?:break|violate|repeat|re-?open"
    r"|re-?litigate|revisit|forget|skip|ignore)\b"
    r"|\bnon-negotiables?\b|蒸し返さない"
)

# Advice is what a next step is anyway. A rule or a decision that is only advised is none.
HARMLESS_FOR_NEXT = ("recommended", "suggested")

# The two lists below never decide that a heading gives a kind. They only tell a heading that is about
# something else, such as "Build gotchas", from one that says that its items no longer hold.
OVER = """
    old older obsolete outdated stale former formerly previous previously past earlier prior legacy
    historical historic archive archived deprecated superseded replaced retired expired revoked lifted
    removed deleted dropped discarded scrapped abandoned cancelled canceled rejected declined withdrawn
    reversed reverted overturned overruled undone rolled resolved fixed solved cleared closed answered
    ignore ignored disregard inactive invalid void wrong suspended paused postponed deferred shelved
    hold longer anymore
    alt alte alter veraltet veraltete verworfen verworfene aufgehoben aufgehobene rückgängig überholt
    frühere ehemalige gelöst gelöste zurückgenommen zurückgenommene
    obsoleto obsoleta obsoletos obsoletas antiguo antigua antiguos antiguas anteriores descartado
    descartados descartadas revertido revertidos revertidas rechazadas cancelado cancelados resueltos
    obsolète obsolètes ancien anciens ancienne anciennes annulé annulés annulées abandonné abandonnées
    rejetées résolus périmées antigo antigos antigas rejeitadas revogadas resolvidos
    устарело устарели устаревшие старые прежние отменено отменены отменённые отмененные отклонённые
    отклоненные архив
    旧 舊 废弃 廢棄 作废 过时 过期 失效 撤销 撤回 取消 推翻 回滚 不再 已解决 廃止 古い 却下 破棄 無効 取り消
    以前 過去 中止 폐기 폐기됨 폐기된 폐지 폐지됨 취소 취소됨 취소된 철회 철회된 이전 과거 번복된 무효"""

DOUBTING = """
    no not never nor none without don t dont won didn isn aren doesn but except unless until maybe
    possible potential draft tentative proposed pending later someday skip almost nearly partly partially
    nicht kein keine aber pero sin ne pas non mais não mas sem не нет но
    不 未 没 但 ない 않 안"""
