// Other tests take a step's effect for granted, and an agent's update may rename a tool.
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect } from 'vitest'
import { testInAgents } from '../support/each-agent'
import { writeFiles } from '../support/environment'
import { skill } from '../support/plugins'
import { BUILT_IN_SUBAGENT, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'

testInAgents('carries out each kind of scripted step', async (agent) => {
  const machine = sandbox()
  const skills = agent === 'claude' ? '.claude/skills' : '.agents/skills'
  writeFiles(machine.userHome, { [`${skills}/tidy/SKILL.md`]: skill('Sweep the floor.') })

  const { first, last, results, subagent } = await runAgent(machine, agent, {
    prompt: 'Get to work.',
    steps: [
      { shell: 'echo $((6 * 7))' },
      { write: 'note.txt', content: 'one\n' },
      { edit: 'note.txt', from: 'one', to: 'second draft' },
      { read: 'note.txt' },
      { skill: 'tidy' },
      { subagent: BUILT_IN_SUBAGENT[agent], steps: [{ shell: 'echo $((8 * 9))' }] },
    ],
  })
  expect(first.context).toContain('Get to work.')
  expect(results[0]).toContain('42')
  expect(results[3]).toContain('second draft')
  expect(readFileSync(join(machine.workspace, 'note.txt'), 'utf8')).toBe('second draft\n')
  expect(last.context + results[4]).toContain('Sweep the floor.')
  expect(subagent.at(-1).results[0]).toContain('72')
})
