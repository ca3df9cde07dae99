/** `*` stands for any run of characters. A regular expression would backtrack on a glob with many of them. */
export function globMatcher(glob: string): (name: string) => boolean {
  const [first = '', ...middle] = glob.split('*')
  const last = middle.pop()
  if (last === undefined) return (name) => name === glob
  return (name) => {
    if (!name.startsWith(first) || !name.endsWith(last)) return false
    let position = first.length
    for (const part of middle) {
      const found = name.indexOf(part, position)
      if (found < 0) return false
      position = found + part.length
    }
    return position <= name.length - last.length
  }
}
