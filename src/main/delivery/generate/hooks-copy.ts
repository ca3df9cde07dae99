// A hook may read a skill's file, often to greet the model with it. The agent's copy lacks that file where
// the agent must not list the skill, so such hooks run in a second copy, which no agent looks into.
import type { Files } from '../../agents'
import { own } from '../../base'
import type { HookSet } from '../../bundles'
import { isMarkdown, SKILL_FILE } from '../../skills'
import type { Originals } from './originals'

export const HOOKS_COPY = '.plugboard/for-hooks'

/** The files of the second copy, by their paths in the first. Undefined where the hooks need none. */
export function copyForHooks(
  { files: originals, textIn }: Originals,
  files: Files,
  hookSets: HookSet[],
  rename: (text: string) => string,
): Files | undefined {
  if (hookSets.length === 0) return undefined
  const missing = originals().filter(([path]) => `/${path}`.endsWith(`/${SKILL_FILE}`) && !own(files, path))
  const readsSkills = (): boolean =>
    JSON.stringify(hookSets).includes(SKILL_FILE) ||
    originals().some(([path, { copyOf }]) => !isMarkdown(path) && textIn(copyOf)?.includes(SKILL_FILE))
  if (missing.length === 0 || !readsSkills()) return undefined

  const restored = missing.map(([path, original]): [string, Files[string]] => {
    const text = textIn(original.copyOf)
    return [path, text ? rename(text) : original]
  })
  return Object.fromEntries(
    [...Object.entries(files), ...restored].map(([path, content]) => [`${HOOKS_COPY}/${path}`, content]),
  )
}
