// listener holds what both versions of the plugin interface do with an event.
function listener(cwd) {
  const parents = new Map();
  const briefed = new Set();
  const tell = (name, session, rest) => {
    const parent = parents.get(session);
    const who = parent ? { session_id: parent, agent_id: session } : { session_id: session };
    return ask({ hook_event_name: name, cwd, ...who, ...rest });
  };
  return {
    tell,
    // before changes the call's input in place, if the hook corrects its command.
    before: async (session, call) => {
      const said = await tell("PreToolUse", session, call);
      if (said.input) call.tool_input.command = said.input.command;
      return said;
    },
    adopt: (session) => session?.parentID && parents.set(session.id ?? session.sessionID, session.parentID),
    // Only a main session is held: by the time that a subagent is idle, its parent has moved on.
    stop: async (session) => (parents.has(session) ? undefined : (await tell("Stop", session)).hold),
    brief: async (session) => {
      if (briefed.has(session) || parents.has(session)) return;
      briefed.add(session);
      return (await tell("SessionStart", session)).advice;
    },
  };
}

const callOf = (tool, id, input) => ({ tool_name: tool, tool_use_id: id, tool_input: input });
const endingOf = (exit) => (exit ? "PostToolUseFailure" : "PostToolUse");

// blocking stops a call by throwing the hook's reason. No other error reaches the client.
function blocking(handler) {
  return async (...event) => {
    const said = await guarded(handler)(...event);
    if (said?.block) throw new Error(said.block);
  };
}

async function version1({ client, directory }) {
  const hook = listener(directory);
  const interrupted = new Set();
  return {
    "chat.message": guarded(async ({ sessionID }, { message, parts }) => {
      interrupted.delete(sessionID);
      const text = await hook.brief(sessionID);
      if (!text) return;
      const id = parts[parts.length - 1].id + "j";
      parts.push({ id, sessionID, messageID: message.id, type: "text", text, synthetic: true });
    }),
    "tool.execute.before": blocking((i, o) => hook.before(i.sessionID, callOf(i.tool, i.callID, o.args))),
    "tool.execute.after": guarded(async (i, o) => {
      const ending = { ...callOf(i.tool, i.callID, i.args), output: o.output };
      const said = await hook.tell(endingOf(o.metadata?.exit), i.sessionID, ending);
      if (said.advice) o.output += "\n\n" + said.advice;
    }),
    event: guarded(async ({ event: { type, properties } }) => {
      if (type === "session.created") hook.adopt(properties.info);
      if (type === "session.compacted") await hook.tell("Compacted", properties.sessionID);
      if (type === "session.error") interrupted.add(properties.sessionID);
      if (type !== "session.idle" || interrupted.has(properties.sessionID)) return;
      const text = await hook.stop(properties.sessionID);
      if (!text) return;
      const body = { parts: [{ type: "text", text, synthetic: true }] };
      await client.session.promptAsync({ path: { id: properties.sessionID }, body });
    }),
  };
}

async function version2(ctx) {
  if (!ctx.tool?.hook) return;
  const hook = listener(ctx.location.directory);
  const own = new Set(); // the events of other folders' sessions come here too
  const say = (sessionID, text) => text && ctx.session.synthetic({ sessionID, text });
  await ctx.tool.hook("execute.before", blocking(async (e) => {
    own.add(e.sessionID);
    await say(e.sessionID, await hook.brief(e.sessionID));
    return hook.before(e.sessionID, callOf(e.tool, e.id, e.input));
  }));
  await ctx.tool.hook("execute.after", guarded(async (e) => {
    const call = callOf(e.tool, e.id, e.input);
    if (e.status === "error") {
      if (/^permission|abort/.test(e.error.type) || e.error.message.startsWith("[jardim:")) return;
      const said = await hook.tell("PostToolUseFailure", e.sessionID, { ...call, output: e.error.message });
      return void (await say(e.sessionID, said.advice));
    }
    const output = textOf(e.result.content);
    const said = await hook.tell(endingOf(e.result.metadata?.exit), e.sessionID, { ...call, output });
    if (said.advice) e.result = { ...e.result, content: [...e.result.content, { type: "text", text: said.advice }] };
  }));
  const onEvent = guarded(async ({ type, data }) => {
    if (type === "session.created") hook.adopt(data);
    if (type === "session.compaction.ended" && own.has(data.sessionID)) await hook.tell("Compacted", data.sessionID);
    if (type === "session.execution.succeeded" && own.has(data.sessionID)) {
      await say(data.sessionID, await hook.stop(data.sessionID));
    }
  });
  guarded(async () => {
    for await (const event of ctx.event.subscribe()) onEvent(event);
  })();
}

export default { id: "jardim", server: version1, setup: guarded(version2) };
