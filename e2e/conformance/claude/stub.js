// Runs inside run-claude.js's private namespaces: answers Claude Code's API calls on loopback and prints what it was sent.
import { spawn } from 'node:child_process';
import http from 'node:http';
import { json, text } from 'node:stream/consumers';
import { providerVariables, routeOf } from './providers.js';

const { binary, args, cwd, env, toolCalls, allowsTraffic } = await json(process.stdin);
const requests = [];

const server = http.createServer(async (request, response) => {
  const route = routeOf(request.url);
  if (!route) return response.writeHead(404).end('{}');
  const body = { model: route.model, ...(await json(request)) };
  // A skill can start a subagent, whose requests are no part of the conversation.
  const isMain =
    body.tools?.length > 0 && (requests.length === 0 || JSON.stringify(body.messages).includes('"toolu_1"'));
  if (isMain) requests.push(body);
  const call = isMain ? toolCalls.shift() : undefined;
  const send = (type, data) => response.write(route.encode({ type, ...data }));
  const usage = { input_tokens: 1, output_tokens: 1 };
  response.writeHead(200, { 'content-type': route.contentType });
  send('message_start', {
    message: {
      id: `msg_${requests.length}`,
      type: 'message',
      role: 'assistant',
      model: body.model,
      content: [],
      usage,
    },
  });
  send('content_block_start', {
    index: 0,
    content_block: call
      ? { type: 'tool_use', id: `toolu_${requests.length}`, name: call.name, input: {} }
      : { type: 'text', text: '' },
  });
  send('content_block_delta', {
    index: 0,
    delta: call
      ? { type: 'input_json_delta', partial_json: JSON.stringify(call.input) }
      : { type: 'text_delta', text: 'ok' },
  });
  send('content_block_stop', { index: 0 });
  send('message_delta', { delta: { stop_reason: call ? 'tool_use' : 'end_turn' }, usage });
  send('message_stop', {});
  response.end();
});

server.listen(0, '127.0.0.1', async () => {
  const child = spawn(binary, args, {
    cwd,
    env: {
      ...env,
      ...providerVariables(`http://127.0.0.1:${server.address().port}`),
      // This also keeps `claude plugin install` from refreshing a marketplace.
      ...(!allowsTraffic && { CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1' }),
      DISABLE_AUTOUPDATER: '1',
    },
    stdio: ['ignore', 'pipe', 'pipe'],
    timeout: 600_000,
  });
  const [stdout, stderr] = await Promise.all([text(child.stdout), text(child.stderr)]);
  process.stdout.write(JSON.stringify({ requests, stdout, stderr }), () => process.exit(0));
});
