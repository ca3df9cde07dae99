import { hiddenParts, MASK, redactBundleFile, redactText } from '../../base'

// A mask hides a value, but must not hide that an update changes it.

/** For each mask of the redacted `now`, its name where `before` had another value there. */
function changesOf(before: string): (now: string) => (string | undefined)[] {
  const partsOf = (text: string): ReturnType<typeof hiddenParts> => hiddenParts(text, redactText(text))
  const known = new Map<string, Set<string>>()
  for (const { label, value } of partsOf(before))
    known.set(label, (known.get(label) ?? new Set<string>()).add(value))
  return (now) =>
    partsOf(now).map(({ label, value }) =>
      known.get(label)?.has(value) === false ? (/([\w.-]+)=$/.exec(label)?.[1] ?? 'a URL') : undefined,
    )
}

export function describeHiddenChanges(now: string, before: string): string | undefined {
  const names = [...new Set(changesOf(before)(now))].filter(Boolean)
  return names.length > 0 ? `The hidden value of ${names.join(' and of ')} has changed.` : undefined
}

export function redactPatch(path: string, patch: string, before: string): string {
  if (redactBundleFile(path, patch) === patch) return patch
  const changesIn = changesOf(before)
  return patch.replace(/^.*$/gm, (line) => {
    const changes = line.startsWith('+') ? changesIn(line) : []
    let index = 0
    return redactText(line).replaceAll(MASK, () => (changes[index++] ? `${MASK}(changed)` : MASK))
  })
}
