export default function (pi) {
  // The brief goes into the system prompt, because a compaction drops messages.
  let brief

  async function tell(name, context, fields) {
    const answer = await callHook(name, {
      session_id: context.sessionManager.getSessionId(),
      transcript_path: context.sessionManager.getSessionFile(),
      cwd: context.cwd,
      model: context.model?.id,
      ...fields,
    })
    if (answer.notice && context.hasUI) context.ui.notify(answer.notice, "info")
    return answer.context
  }

  pi.on("session_start", async (_, context) => {
    brief = await tell("SessionStart", context)
  })

  pi.on("session_compact", async (_, context) => {
    brief = (await tell("SessionStart", context, { source: "compact" })) ?? brief
  })

  pi.on("before_agent_start", async (event, context) => {
    const recalled = event.prompt && (await tell("UserPromptSubmit", context, { prompt: event.prompt }))
    const changes = {}
    if (brief) changes.systemPrompt = `${event.systemPrompt}\n\n${brief}`
    if (recalled) changes.message = { customType: "holdover", content: recalled, display: false }
    return changes
  })

  pi.on("session_shutdown", async (event, context) => {
    if (event.reason !== "reload") await tell("SessionEnd", context)
  })
}
