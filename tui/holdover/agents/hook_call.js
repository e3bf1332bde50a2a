// Written by `holdover setup`, which replaces it when run again.
import { execFile } from "node:child_process"

const [PROGRAM, ...HOOK_ARGUMENTS] = HOLDOVER_HOOK
const HOOK_MILLISECONDS = 5000

function readAnswer(output) {
  try {
    const answer = JSON.parse(output)
    return { context: answer.hookSpecificOutput?.additionalContext, notice: answer.systemMessage }
  } catch {
    return {} // The hook had nothing to say, or could not be run.
  }
}

// Gives { context, notice }, for the model and for the person. It never fails, so the chat always goes on.
function callHook(name, event) {
  return new Promise((resolve) => {
    const options = { timeout: HOOK_MILLISECONDS, windowsHide: true }
    const child = execFile(PROGRAM, HOOK_ARGUMENTS, options, (_, output) => resolve(readAnswer(output)))
    child.stdin.on("error", () => {})
    child.stdin.end(JSON.stringify({ hook_event_name: name, ...event }))
  }).catch(() => ({}))
}
