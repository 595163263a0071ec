import { execFile, execFileSync } from "node:child_process";

function limitsOf(event) {
  return { timeout: event.hook_event_name === "Stop" ? 600000 : 30000, killSignal: "SIGKILL", windowsHide: true };
}

// ask runs the hook on an event. On any error it returns no answer, since throwing would block the call.
async function ask(event) {
  try {
    const stdout = await new Promise((done) => {
      const hook = execFile(jardim[0], jardim.slice(1), limitsOf(event), (error, stdout) => done(error ? "" : stdout));
      hook.stdin.on("error", () => {});
      hook.stdin.end(JSON.stringify(event));
    });
    return JSON.parse(stdout) ?? {};
  } catch {
    return {};
  }
}

// askNow is a synchronous ask, for a client that would not wait for a promise.
function askNow(event) {
  try {
    const options = { ...limitsOf(event), input: JSON.stringify(event), stdio: "pipe", encoding: "utf8" };
    return JSON.parse(execFileSync(jardim[0], jardim.slice(1), options)) ?? {};
  } catch {
    return {};
  }
}

// guarded keeps a fault of this script, such as an event of a new shape, from reaching the client.
function guarded(handler) {
  return async (...event) => {
    try {
      return await handler(...event);
    } catch {
      return undefined;
    }
  };
}

function textOf(content) {
  return (content ?? []).map((part) => part.text ?? "").join("\n");
}
