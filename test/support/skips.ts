// A test that skips for want of a program would pass unseen, so in CI only these may skip.

const WITHOUT_CORPUS = [
  /corpus\.(test|spec)\.ts/,
  /popular[\w-]*\.(test|spec)\.ts/,
  /every skill and command of real bundles/,
]

const ALLOWED = [
  // Language servers that `npm test` does not install.
  /(gopls|lua-language-server|intelephense|jdtls) follows edits/,
  // Other people's files, which are not in the repository.
  ...(process.env.PLUGBOARD_CORPUS ? [] : WITHOUT_CORPUS),
]

/** Takes each skipped test as its file and title, and says whether the run may pass. */
export function checkSkips(skipped: string[]) {
  const unexpected = skipped.filter((name) => !ALLOWED.some((pattern) => pattern.test(name)))
  if (!process.env.PLUGBOARD_FORBID_SKIPS || unexpected.length === 0) return true
  console.error(`\nThese tests were skipped, and test/support/skips.ts does not allow it:`)
  for (const name of unexpected) console.error(`  ${name}`)
  return false
}
