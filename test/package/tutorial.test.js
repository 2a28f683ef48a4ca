// Follows docs/tutorial.md from top to bottom. Its files, commands and expected output all come from the page.
import assert from 'node:assert/strict';
import { exec, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { test } from 'node:test';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { ElicitRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { until } from '../support/until.js';
import { blocksIn } from './markdown.js';
import { env, folderWith, pack } from './project.js';

const WRITTEN_HOST = 'localhost:8080';
const WRITTEN_FOLDER = '/path/to/cafe';

/** Someone who follows the tutorial in `folder`. Each method carries out one kind of code block. */
class Reader {
  #t;
  #folder;
  #host = WRITTEN_HOST;

  constructor(t, folder) {
    this.#t = t;
    this.#folder = folder;
  }

  /** The text with this reader's own folder and port, as the tutorial tells them to write it. */
  #adapt(text) {
    return text.replaceAll(WRITTEN_HOST, this.#host).replaceAll(WRITTEN_FOLDER, this.#folder).trimEnd();
  }

  /** The files that the comment in a block's first line names. */
  #filesOf(code) {
    return code
      .split('\n')[0]
      .match(/[\w/]+\.html/g)
      .map((name) => join(this.#folder, name));
  }

  save(code) {
    const write = code.startsWith('<!-- Add to the end') ? appendFileSync : writeFileSync;
    for (const file of this.#filesOf(code)) write(file, code);
  }

  edit(diff) {
    const [file] = this.#filesOf(diff);
    const without = (sign) =>
      diff
        .split('\n')
        .slice(1)
        .filter((line) => !line.startsWith(sign))
        .map((line) => line.slice(1))
        .join('\n');
    const text = readFileSync(file, 'utf8');
    assert.ok(text.includes(without('+')), `${file} lacks the lines that the diff changes`);
    writeFileSync(file, text.replace(without('+'), without('-')));
  }

  /** A command whose output the tutorial does not show has only to succeed. */
  async run(commands, expected) {
    const { error, stdout, stderr } = await new Promise((resolve) =>
      exec(`set -e\n${this.#adapt(commands)}`, { cwd: this.#folder, env }, (error, stdout, stderr) =>
        resolve({ error, stdout, stderr }),
      ),
    );
    if (expected === undefined) assert.ifError(error);
    else assert.equal(stdout.trimEnd(), this.#adapt(expected), `${commands}printed:\n${stdout}${stderr}`);
  }

  /** Leaves the server running, in a process group of its own so that it can be stopped along with npx. */
  async serve(command) {
    const server = spawn(command, { cwd: this.#folder, env, shell: true, detached: true });
    const closed = once(server, 'close');
    this.#t.after(() => process.kill(-server.pid) && closed);
    let printed = '';
    server.stdout.on('data', (text) => (printed += text));
    [this.#host] = await until(() => /localhost:\d+/.exec(printed), 60_000);
  }

  /** The SDK's client stands in for the reader's. Like most clients, it starts the server in another folder. */
  async useClient(config, call, question, reply) {
    const [server] = Object.values(JSON.parse(this.#adapt(config)).mcpServers);
    const client = new Client({ name: 'reader', version: '1' }, { capabilities: { elicitation: {} } });
    const questions = [];
    client.setRequestHandler(ElicitRequestSchema, ({ params }) => {
      questions.push(params.message);
      return { action: 'accept' };
    });
    try {
      await client.connect(new StdioClientTransport({ ...server, env, cwd: folderWith({}) }));
      const [, name, input] = /^(\w+) (.*)/.exec(call);
      const { content } = await client.callTool({ name, arguments: JSON.parse(input) });
      assert.deepEqual(questions, [this.#adapt(question)]);
      assert.equal(content.map(({ text }) => text).join('\n'), this.#adapt(reply));
      const { tools } = await client.listTools();
      assert.ok(
        tools.some((tool) => tool.name === name),
        'The manifest keeps the tool listed on the next page.',
      );
    } finally {
      await client.close();
    }
  }
}

/** Each `text` block is what the reader should see after the block before it. */
function stepsOf(page) {
  const steps = [];
  for (const block of blocksIn(page)) {
    if (block.language === 'text') steps.at(-1).shown.push(block.code);
    else steps.push({ ...block, shown: [] });
  }
  return steps;
}

test('the tutorial leads from a plain site to a checked tool that an MCP client calls', async (t) => {
  const [{ tarball }, home] = [await pack(), folderWith({})];
  cpSync(tarball, join(home, 'menupan', basename(tarball)));
  mkdirSync(join(home, 'cafe'));
  const reader = new Reader(t, join(home, 'cafe'));

  const steps = stepsOf('docs/tutorial.md');
  assert.equal(steps.at(-1).language, 'json', "The last step is the client's configuration.");
  for (const { language, code, shown } of steps) {
    if (language === 'html') reader.save(code);
    else if (language === 'diff') reader.edit(code);
    else if (language === 'json') await reader.useClient(code, ...shown);
    else if (code.startsWith('npx sirv')) await reader.serve(code);
    else await reader.run(code, ...shown);
  }
});
