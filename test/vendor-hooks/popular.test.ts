// The hooks of real plugins, in each real agent.
import { existsSync, readdirSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect } from 'vitest'
import { CORPUS, unpackPopular } from '../support/corpus'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { handOver } from './support'

async function machineWith(plugin, agent, projectFiles = {}) {
  const machine = sandbox()
  writeFiles(machine.workspace, projectFiles)
  await handOver(machine, agent, unpackPopular(machine.dir, plugin))
  return machine
}

const hookifyRule = (event, pattern, message) =>
  `---\nname: ${event}\nenabled: true\nevent: ${event}\npattern: ${pattern}\naction: block\n---\n${message}\n`

const RALPH_STATE =
  '---\niteration: 1\nmax_iterations: 6\ncompletion_promise: "FINISHED"\n---\n\nPolish the parser.\n'

describe.skipIf(!CORPUS)('popular plugins', () => {
  testInAgents('hookify blocks a command and an edit, each with its message', async (agent) => {
    const machine = await machineWith('hookify', agent, {
      '.claude/hookify.shell.local.md': hookifyRule('bash', 'touch', 'Touch nothing here'),
      '.claude/hookify.file.local.md': hookifyRule('file', 'debugger', 'Leave no breakpoints'),
    })
    const { results } = await runAgent(machine, agent, {
      trustsHooks: true,
      steps: [
        { shell: 'touch made' },
        { write: 'fine.js', content: 'one\n' },
        { edit: 'fine.js', from: 'one', to: 'debugger' },
        { shell: 'cat fine.js' },
      ],
    })
    expect(existsSync(join(machine.workspace, 'made'))).toBe(false)
    expect(results[3]).toContain('one')
    // Claude Code itself shows hookify's message to the user only.
    if (agent !== 'claude') {
      expect(results[0]).toContain('Touch nothing here')
      expect(results[2]).toContain('Leave no breakpoints')
    }
    // A new file in the plugin's folder would void Codex's approval.
    expect(readdirSync(machine.userHome, { recursive: true }).filter((path) => /\.pyc$/.test(path))).toEqual(
      [],
    )
  })

  for (const [plugin, stateFile] of [
    ['ralph-loop', '.claude/ralph-loop.local.md'],
    ['cursor-ralph-loop', '.cursor/ralph/scratchpad.md'],
  ]) {
    testInAgents(`${plugin} loops until the model keeps its promise`, async (agent) => {
      const machine = await machineWith(plugin, agent, { [stateFile]: RALPH_STATE })
      const { requests, last } = await runAgent(machine, agent, {
        trustsHooks: true,
        steps: [{ say: 'Not yet.' }, { say: 'Nearly.' }, { say: 'It is <promise>FINISHED</promise>' }],
      })
      expect(requests).toHaveLength(3)
      expect(last.context).toContain('Polish the parser.')
      expect(existsSync(join(machine.workspace, stateFile))).toBe(false)
    })
  }

  testInAgents('superpowers greets the model once', async (agent) => {
    const machine = await machineWith('superpowers', agent)
    const { first } = await runAgent(machine, agent, { trustsHooks: true })
    expect(first.context.split('You have superpowers.')).toHaveLength(2)
  })
})
