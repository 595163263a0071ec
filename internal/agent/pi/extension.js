export default function (pi) {
  const eventOf = (name, ctx) => ({
    hook_event_name: name,
    cwd: ctx.cwd,
    session_id: ctx.sessionManager.getSessionId(),
    transcript_path: ctx.sessionManager.getSessionFile(),
  });
  const tell = (name, ctx, rest) => ask({ ...eventOf(name, ctx), ...rest });
  const callOf = (e) => ({ tool_name: e.toolName, tool_input: e.input, tool_use_id: e.toolCallId });
  const message = (content) => ({ customType: "jardim", content, display: true });
  const notify = (ctx, said) => said.notice && ctx.hasUI && ctx.ui.notify(said.notice, "warning");
  const on = (name, handler) => pi.on(name, guarded(handler));

  let briefed;
  on("before_agent_start", async (_, ctx) => {
    if (briefed === ctx.sessionManager.getSessionId()) return;
    briefed = ctx.sessionManager.getSessionId();
    const said = await tell("SessionStart", ctx);
    notify(ctx, said);
    if (said.advice) return { message: message(said.advice) };
  });

  on("tool_call", async (e, ctx) => {
    const said = await tell("PreToolUse", ctx, callOf(e));
    notify(ctx, said);
    if (said.block) return { block: true, reason: said.block };
    if (said.input) e.input.command = said.input.command;
  });

  on("tool_result", async (e, ctx) => {
    const name = e.isError ? "PostToolUseFailure" : "PostToolUse";
    const said = await tell(name, ctx, { ...callOf(e), output: textOf(e.content) });
    notify(ctx, said);
    if (said.advice) return { content: [...e.content, { type: "text", text: said.advice }] };
  });

  on("turn_end", async (e, ctx) => {
    if (e.message.stopReason !== "stop") return;
    // With no screen, a release before 1.0 exits without waiting for an answer.
    const said = ctx.hasUI ? await tell("Stop", ctx) : askNow(eventOf("Stop", ctx));
    notify(ctx, said);
    if (said.hold) pi.sendMessage(message(said.hold), { deliverAs: "followUp", triggerTurn: true });
  });

  on("session_compact", async (_, ctx) => void (await tell("Compacted", ctx)));
  on("session_shutdown", async (_, ctx) => void (await tell("SessionEnd", ctx)));
}
