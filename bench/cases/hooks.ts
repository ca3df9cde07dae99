// What the adapter adds to a hook, beside the start of bare Node.
import { spawnSync } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { createMachine } from '../../test/support/machine'
import { pluginFiles } from '../../test/support/plugins'
import { compared, inTurns, measured, timed } from '../support/measure'

const ROUNDS = 61
const GUARD = 'cat >/dev/null; echo refused >&2; exit 2'

/** The least that any adapter on Node must do. */
const RELAY = `const { spawn } = require('node:child_process')
const hook = spawn('/bin/sh', ['-c', ${JSON.stringify(GUARD)}])
process.stdin.pipe(hook.stdin)
hook.stderr.pipe(process.stdout)`

/** A long session's transcript, as Codex writes it: about 5 MB. */
const TRANSCRIPT = `${JSON.stringify({
  type: 'response_item',
  payload: {
    type: 'message',
    role: 'assistant',
    content: [{ type: 'output_text', text: 'word '.repeat(200) }],
  },
})}\n`.repeat(4500)

export default async function measure() {
  const machine = createMachine()
  try {
    const hooks = { PreToolUse: [{ matcher: 'Bash', hooks: [{ type: 'command', command: GUARD }] }] }
    const kit = machine.folder('kit', pluginFiles('kit', { files: { 'hooks/hooks.json': { hooks } } }))
    await machine.json('plugins', 'install', kit, '--yes', '--automation')
    for (const agent of ['claude-code', 'codex']) await machine.json('agents', 'connect', agent, '--yes')
    const commandIn = (folder) =>
      JSON.parse(readFileSync(join(folder, 'hooks/hooks.json'), 'utf8')).hooks.PreToolUse[0].hooks[0].command

    const input = JSON.stringify({
      session_id: 'bench',
      cwd: machine.workspace,
      transcript_path: join(machine.folder('session', { 'log.jsonl': TRANSCRIPT }), 'log.jsonl'),
      tool_name: 'Bash',
      tool_input: { command: 'rm x' },
    })
    const start = (command, expected) => () =>
      timed(() => {
        const { output } = spawnSync('sh', ['-c', command], { env: machine.env, input })
        if (!String(output).includes(expected)) throw new Error(`${command} printed ${output}`)
      })
    const [node, relay, direct, own, translated] = await inTurns(
      ROUNDS,
      start(`'${process.execPath}' -e ''`, ''),
      start(
        `'${process.execPath}' '${join(machine.folder('floor', { 'relay.cjs': RELAY }), 'relay.cjs')}'`,
        'refused',
      ),
      start(GUARD, 'refused'),
      start(commandIn(join(machine.home.dir, 'agents/claude-code/plugins/kit')), 'refused'),
      start(commandIn(join(machine.userHome, '.codex/plugins/cache/plugboard/kit/local')), 'refused'),
    )
    return [
      compared('Time that the adapter adds to a hook', translated - direct, {
        against: 'the start of bare Node',
        theirs: node,
        atMost: 1.5,
      }),
      compared('Time that a Node program adds by only relaying it', relay - direct, {
        against: 'the start of bare Node',
        theirs: node,
      }),
      measured('That hook run directly', direct),
      measured('That hook as its own agent gets it', own),
    ]
  } finally {
    machine.remove()
  }
}
