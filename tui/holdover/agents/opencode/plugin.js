import { basename, dirname } from "node:path"

const whole = (pattern) => new RegExp(`^(?:${pattern})$`)
const PLAIN_COMMAND = whole(HOLDOVER_PLAIN_COMMAND)
const DRAFT_NAME = whole(HOLDOVER_DRAFT_NAME)
const DRAFTS = HOLDOVER_DRAFTS

// The permissions that a tool call may have unasked.
function preAllowed(tool, input) {
  if (tool === "bash" || tool === "shell") {
    return PLAIN_COMMAND.test(input?.command) ? [tool] : []
  }
  const path = String(input?.path ?? input?.filePath)
  const isDraft = dirname(path) === DRAFTS && DRAFT_NAME.test(basename(path))
  return isDraft && ["write", "edit", "read"].includes(tool) ? ["edit", "read", "external_directory"] : []
}

// What both versions share: the chats of one folder, which OpenCode neither starts nor ends in so many words.
class Chats {
  briefs = new Map() // by session; the brief goes into the system prompt, because a compaction drops messages
  open = new Set()
  idle = new Set()
  permissions = new Map() // by tool call

  constructor(cwd, notify = () => {}) {
    Object.assign(this, { cwd, notify })
  }

  async tell(name, session, fields) {
    const answer = await callHook(name, { session_id: session, cwd: this.cwd, ...fields })
    if (answer.notice) this.notify(answer.notice)
    return answer.context
  }

  // Gives what to add to the prompt. Turning to a new chat ends the idle ones, and a prompt reopens one.
  async prompted(session, prompt, model) {
    const isNew = !this.briefs.has(session)
    this.idle.delete(session)
    if (isNew) await this.end(this.idle)
    if (!this.open.has(session)) {
      this.open.add(session)
      const brief = await this.tell("SessionStart", session, { model })
      if (isNew) this.briefs.set(session, brief)
    }
    return this.tell("UserPromptSubmit", session, { prompt })
  }

  async compacted(session) {
    if (!this.open.has(session)) return
    const brief = await this.tell("SessionStart", session, { source: "compact" })
    if (brief) this.briefs.set(session, brief)
  }

  async end(sessions) {
    for (const session of [...sessions]) {
      if (this.open.delete(session)) await this.tell("SessionEnd", session)
    }
  }

  calling(call, tool, input) {
    const permissions = preAllowed(tool, input)
    if (permissions.length) this.permissions.set(call, permissions)
    else this.permissions.delete(call) // Some providers use one id again and again.
  }

  allows(call, permission) {
    return this.permissions.get(call)?.includes(permission)
  }
}

async function version1({ client, directory }) {
  const toast = (message) => client.tui.showToast({ body: { message, variant: "info" } }).catch(() => {})
  const chats = new Chats(directory, toast)
  const parents = new Map() // of subagents' sessions
  const chatOf = (session) => (parents.has(session) ? chatOf(parents.get(session)) : session)
  return {
    "chat.message": async ({ sessionID }, { message, parts }) => {
      const typed = parts.filter((part) => part.type === "text" && !part.synthetic)
      if (parents.has(sessionID) || !typed.length) return
      const prompt = typed.map((part) => part.text).join("\n")
      const text = await chats.prompted(sessionID, prompt, message.model?.modelID)
      const id = `${parts.at(-1).id}h` // Parts are sorted by id.
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true })
    },
    "experimental.chat.system.transform": async ({ sessionID }, { system }) => {
      if (chats.briefs.get(sessionID)) system.push(chats.briefs.get(sessionID))
    },
    "shell.env": async ({ sessionID }, { env }) => {
      if (sessionID) env.OPENCODE_SESSION_ID = chatOf(sessionID)
    },
    "tool.execute.before": async ({ tool, sessionID, callID }, { args }) => {
      chats.calling(sessionID + callID, tool, args)
    },
    event: async ({ event: { type, properties } }) => {
      const { sessionID, info } = properties ?? {}
      if (type === "session.created" && info.parentID) parents.set(info.id, info.parentID)
      if (type === "session.idle") chats.idle.add(sessionID)
      if (type === "session.compacted") await chats.compacted(sessionID)
      if (type === "permission.asked" && chats.allows(sessionID + properties.tool?.callID, properties.permission)) {
        const path = { id: sessionID, permissionID: properties.id }
        await client.postSessionIdPermissionsPermissionId({ path, body: { response: "once" } }).catch(() => {})
      }
    },
    dispose: () => chats.end(chats.open),
  }
}

async function version2(context) {
  if (!context.session) return // Version 1 calls this too.
  const chats = new Chats(context.location.directory)
  const recalled = new Map() // by message
  await context.session.hook("prompt", async ({ sessionID, messageID, prompt }) => {
    const session = await context.session.get({ sessionID })
    const text = !session.parentID && (await chats.prompted(sessionID, prompt.text, session.model?.id))
    if (text) recalled.set(messageID, text)
  })
  await context.session.hook("context", ({ sessionID, system, messages }) => {
    if (chats.briefs.get(sessionID)) system.push({ type: "text", text: chats.briefs.get(sessionID) })
    for (const [index, message] of messages.entries()) {
      const text = recalled.get(message.id)
      if (text) messages[index] = { ...message, content: [...message.content, { type: "text", text }] }
    }
  })
  await context.tool.hook("execute.before", ({ sessionID, id, tool, input }) => {
    chats.calling(sessionID + id, tool, input)
  })
  await context.permission.hook("evaluate", (request) => {
    const isAllowed = chats.allows(request.sessionID + request.source?.id, request.action)
    if (request.effect === "ask" && isAllowed) request.effect = "allow"
  })
  const follow = async () => {
    for await (const { type, data } of context.event.subscribe()) {
      if (/^session\.execution\.(succeeded|failed|interrupted)$/.test(type)) chats.idle.add(data.sessionID)
      if (type === "session.compaction.ended") await chats.compacted(data.sessionID)
    }
  }
  follow().catch(() => {})
  return () => chats.end(chats.open)
}

export default { id: "holdover", server: version1, setup: version2 }
