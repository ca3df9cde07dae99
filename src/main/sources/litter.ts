const LITTER =
  /^(\.git|__MACOSX|\.DS_Store|\._.*|Thumbs\.db|desktop\.ini|pax_global_header|\.plugboard-links\.json)$/i

/** What agents add to their own copies of a plugin. With it, an imported plugin would differ from its origin. */
const AGENT_LITTER =
  /^(\.in_use|\.orphaned_at|\.gemini-extension-install\.json|\.codex-plugin\/migrated-command-skills)$/

/** Whether a path is, or lies in, something that version control, an archiver or an agent left. */
export function isLitter(path: string): boolean {
  return AGENT_LITTER.test(path) || path.split(/[\\/]/).some((name) => LITTER.test(name))
}
