// ask runs the hook on an event. Whatever goes wrong is silence: to throw here would block the call.
async function ask(event) {
  try {
    const { execFile } = await import("node:child_process");
    const timeout = event.hook_event_name === "Stop" ? 600000 : 30000;
    const stdout = await new Promise((done) => {
      const options = { timeout, killSignal: "SIGKILL", windowsHide: true };
      const hook = execFile(jardim[0], jardim.slice(1), options, (error, stdout) => done(error ? "" : stdout));
      hook.stdin.on("error", () => {});
      hook.stdin.end(JSON.stringify(event));
    });
    return JSON.parse(stdout) ?? {};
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
