// What a real agent's model receives of one plugin.
import { existsSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { connectAgent } from '../support/agent'
import { testInAgents } from '../support/each-agent'
import { AGENTS, idOf, runAgent } from '../support/real-agents'
import { sandbox } from '../support/sandbox'
import { connect, installKit, kitFiles, sentIn, skillName, subagentName, timesListed } from './fixture'

testInAgents(
  'gets the skill, command, subagent, start-up text and blocking hook, each once',
  async (agent) => {
    const machine = sandbox()
    await installKit(machine, ['--automation'])
    for (const each of AGENTS) await connect(machine, each)

    const { first, last, results, subagent } = await runAgent(machine, agent, {
      trustsHooks: true,
      steps: [
        { shell: 'touch forbidden' },
        { skill: skillName(agent, 'tidy') },
        { subagent: subagentName(agent, 'critic') },
      ],
    })
    expect(first.context.split('GREETING')).toHaveLength(2)
    expect(results[0]).toContain('REFUSAL')
    expect(existsSync(join(machine.workspace, 'forbidden'))).toBe(false)
    expect(sentIn(last)).toContain('SKILL-first')
    expect(subagent[0].context).toContain('SUBAGENT')
    expect(timesListed(agent, first)).toBe(1)
    expect(sentIn(first).split('LISTED-critic')).toHaveLength(2)
    expect(sentIn(first)).not.toContain('skills_search')

    expect(sentIn(first)).toContain('請求')
    expect(sentIn(first)).not.toMatch(/LISTED-(deploy|wipe)|\/(deploy|wipe)\/SKILL/)
    expect(subagent[0].model.includes('haiku')).toBe(agent === 'claude')
    // Codex cannot limit a subagent, and the badge says so.
    const { components } = (await machine.json('plugins', 'inspect', 'kit')).plugins[0]
    const { caveat } = components.find(({ kind }) => kind === 'agent').agents[idOf(agent)]
    if (agent === 'codex') expect(caveat).toContain('cannot hold it to its list of tools')
    else
      expect(subagent[0].tools.map(({ name }) => name).join()).not.toMatch(
        /bash|shell|write|edit|replace|create/i,
      )

    // Copilot expands a command only on a terminal, and headless leaves it to the model.
    const typed = await runAgent(machine, agent, {
      command: 'kit:help the-parser',
      trustsHooks: true,
      steps: agent === 'copilot' ? [{ skill: 'help' }] : [],
    })
    const fillsIn = agent !== 'codex' && agent !== 'copilot'
    expect(sentIn(typed.last)).toContain(fillsIn ? 'COMMAND for the-parser' : 'COMMAND for <arguments>')
    expect(sentIn(typed.last)).toContain('the-parser')
  },
)

testInAgents('takes a command as its author spelt it', async (agent) => {
  const machine = sandbox()
  await installKit(machine, [], {
    ...kitFiles(),
    'commands/new_Track.md': 'SPELT. Then type /kit:new_Track.',
    'agents/Sub_One.md': '---\ndescription: One\n---\nSPELT-SUBAGENT',
  })
  await connect(machine, agent)
  const keepsNames = agent !== 'gemini' && agent !== 'copilot'
  const { last, subagent } = await runAgent(machine, agent, {
    command: 'kit:new_Track',
    steps: [
      ...(agent === 'copilot' ? [{ skill: 'new-track' }] : []),
      { subagent: subagentName(agent, keepsNames ? 'Sub_One' : 'sub-one') },
    ],
  })
  expect(sentIn(last)).toContain(`SPELT. Then type /kit:${agent === 'copilot' ? 'new-track' : 'new_Track'}.`)
  expect(sentIn(subagent[0])).toContain('SPELT-SUBAGENT')
})

testInAgents('gets the text of a skill that it does not list from a hook that reads it', async (agent) => {
  const machine = sandbox()
  const greet = (command) => ({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } })
  const skill = (mark) => `---\ndescription: LISTED-${mark}\n---\n${mark}\n`
  const script = `printf '{"hookSpecificOutput":{"hookEventName":"SessionStart","additionalContext":"%s"}}' "$(tail -n 1 "$1/skills/intro/SKILL.md")"`
  const plugins = {
    kit: ['.claude-plugin/plugin.json', 'sh "${CLAUDE_PLUGIN_ROOT}/start.sh" "$CLAUDE_PLUGIN_ROOT"'],
    gem: ['gemini-extension.json', 'sh "${extensionPath}/start.sh" "${extensionPath}"'],
    box: ['.codex-plugin/plugin.json', 'sh "${PLUGIN_ROOT}/start.sh" "$PLUGIN_ROOT"'],
  }
  for (const [name, [manifest, command]] of Object.entries(plugins)) {
    const files = {
      [manifest]: { name },
      'hooks/hooks.json': greet(command),
      'start.sh': script,
      'skills/intro/SKILL.md': skill(`INTRO-${name}`),
    }
    await installKit(machine, ['--automation'], files, name)
    await machine.json('plugins', 'disable', name, '--component', 'skill:intro')
  }
  await connect(machine, agent)
  const { first } = await runAgent(machine, agent, { trustsHooks: true })
  expect(
    sentIn(first)
      .match(/INTRO-\w+/g)
      .sort(),
  ).toEqual(['INTRO-box', 'INTRO-gem', 'INTRO-kit'])
  expect(sentIn(first)).not.toContain(skillName(agent, 'intro'))
})

testInAgents('runs no hook or inline shell while automation is off', async (agent) => {
  const machine = sandbox()
  const shell =
    '---\nallowed-tools: Bash\n---\nLOOK !`touch ~/hook-ran` and x!`touch ~/hook-ran` !{touch ~/hook-ran}'
  await installKit(machine, [], { ...kitFiles(), 'commands/look.md': shell })
  await connect(machine, agent)
  const { last } = await runAgent(machine, agent, {
    command: 'kit:look',
    trustsHooks: true,
    steps: [{ shell: 'touch forbidden' }],
  })
  expect(sentIn(last)).not.toContain('GREETING')
  if (agent !== 'copilot') expect(sentIn(last)).toContain('LOOK')
  expect(existsSync(join(machine.workspace, 'forbidden'))).toBe(true)
  expect(existsSync(join(machine.userHome, 'hook-ran'))).toBe(false)
})

testInAgents('sees an update, a rollback, a toggle and an uninstall at its next start', async (agent) => {
  const machine = sandbox()
  await connect(machine, agent)
  const skillText = async () =>
    sentIn((await runAgent(machine, agent, { steps: [{ skill: skillName(agent, 'tidy') }] })).last)
  const listing = async () => sentIn((await runAgent(machine, agent)).first)

  await installKit(machine)
  expect(await skillText()).toContain('SKILL-first')
  machine.folder('kit', kitFiles('second'))
  await machine.json('plugins', 'update', 'kit', '--yes')
  expect(await skillText()).toContain('SKILL-second')
  await machine.json('plugins', 'disable', 'kit')
  expect(await listing()).not.toMatch(/LISTED|tidy/)
  await machine.json('plugins', 'rollback', 'kit')
  await machine.json('plugins', 'enable', 'kit')
  expect(await skillText()).toContain('SKILL-first')
  await machine.json('plugins', 'uninstall', 'kit')
  expect(await listing()).not.toMatch(/LISTED|tidy/)
})

testInAgents('gets an edit of a linked plugin at its very next start', async (agent) => {
  const machine = sandbox()
  await connect(machine, agent)
  await installKit(machine, ['--link'])
  machine.folder('kit', kitFiles('second'))
  // These two have read their plugins before anything of ours runs, so they are sent to the gateway.
  const isTooEarly = agent === 'gemini' || agent === 'copilot'
  const step = isTooEarly
    ? { gateway: 'skills_read', input: { name: 'kit:tidy' } }
    : { skill: skillName(agent, 'tidy') }
  const { first, last } = await runAgent(machine, agent, { steps: [step] })
  if (isTooEarly) expect(sentIn(first)).toContain('of these plugins with skills_search: kit.')
  expect(sentIn(last)).toContain('SKILL-second')
})

test('an edit of a linked plugin is handed over while any gateway runs', async () => {
  const machine = sandbox()
  await machine.json('agents', 'connect', 'gemini')
  await installKit(machine, ['--link'])
  await connectAgent(machine, { agent: 'codex' })
  for (const edition of ['second', 'third']) {
    machine.folder('kit', kitFiles(edition))
    const copy = join(machine.userHome, '.gemini/extensions/plugboard-kit/skills/tidy/SKILL.md')
    await expect.poll(() => existsSync(copy) && readFileSync(copy, 'utf8')).toContain(`SKILL-${edition}`)
  }
})
