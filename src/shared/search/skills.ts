import type { Searchable } from './ranker'

interface SkillFacts {
  id: string
  name: string
  description?: string
  topics?: string
}

/** `id` is `PLUGIN:SLUG`, where the plugin may carry its `@marketplace`. */
export function describeSkill({ id, name, description, topics }: SkillFacts): Searchable {
  const [plugin = '', slug] = id.split(':')
  const [bareName] = plugin.split('@')
  return {
    ids: [id, `${bareName}:${slug}`, slug],
    names: [name],
    about: [bareName, description],
    detail: topics,
  }
}
