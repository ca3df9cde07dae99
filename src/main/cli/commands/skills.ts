import type { Command } from '@commander-js/extra-typings'
import type { SkillRow } from '../../../shared/views/content'
import { shorten } from '../../base'
import { currentHome } from '../../store'
import { examples, print } from '../output/print'
import { style } from '../output/style'
import { table } from '../output/table'

const MOST_RESULTS = 20

export function register(program: Command): void {
  const group = program.command('skills').description('list and search skills and commands')

  group
    .command('list')
    .description('list the skills and commands of enabled plugins')
    .argument('[plugin]', 'list those of this plugin only')
    .addHelpText('after', examples('skills list', 'skills list git-writing'))
    .action(async (plugin, _, command) => {
      const { listSkills } = await import('../../services/skills')
      print(command, { skills: listSkills(currentHome(), plugin) }, ({ skills }) =>
        skills.length > 0
          ? showSkills(skills)
          : 'No skills or commands. Find some with `plugboard plugins search`.',
      )
    })

  group
    .command('search')
    .description('search them as an agent does, best match first')
    .argument('<words...>', 'a few words about a task')
    .addHelpText('after', examples('skills search release notes'))
    .action(async (words, _, command) => {
      const { searchSkills } = await import('../../services/skills')
      const found = searchSkills(currentHome(), words.join(' '))
      print(command, { skills: found.slice(0, MOST_RESULTS) }, ({ skills }) =>
        skills.length > 0 ? showSkills(skills) : 'No skill or command matches.',
      )
    })
}

function showSkills(skills: SkillRow[]): string {
  const rows = skills.map(({ id, kind, enabled, description = '' }) => [
    id,
    enabled ? kind : style.dim(`${kind}, off`),
    shorten(description, 80),
  ])
  return table(rows, { header: ['NAME', 'KIND', 'DESCRIPTION'] })
}
