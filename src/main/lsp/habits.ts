import type { LspServer } from '../bundles'

/** What a server does that it does not declare. */
export interface Habits {
  /** It finds files on a timer, reports no progress meanwhile, and answers as if they were not there. */
  scan?: {
    files: RegExp
    /** What it logs once it has looked. Without this, its timer is waited out. */
    done?: RegExp
  }
  /** It takes an edit to one file into its next answer about any other. */
  seesEdits?: boolean
  /** Its progress counts files that it checks only when asked, so it may never end, and no answer waits on it. */
  idlesInProgress?: boolean
  /** What it gives for a hover until it has loaded the workspace. Its other answers wait for that. */
  hoverWhileLoading?: RegExp
  /** The longest pause between two parts of its report, where that is unusual. */
  quietMs?: number
  /** It is silent on a file that is clean, or whose problems are as before. */
  reportsOnlyNews?: boolean
}

const KNOWN: Record<string, Habits> = {
  'typescript-language-server': { scan: { files: /\.([cm]?[jt]sx?|json)$/ }, seesEdits: true },
  pyright: {
    scan: { files: /\.pyi?$/, done: /^(Found \d+|No) source files?\b/ },
    seesEdits: true,
    idlesInProgress: true,
  },
  'lua-language-server': {
    scan: { files: /\.lua$/ },
    reportsOnlyNews: true,
    quietMs: 800,
    hoverWhileLoading: /^Workspace loading/,
  },
}

export function runs({ command, args }: LspServer, program: string): boolean {
  return [command, ...args].some((word) => word.includes(program))
}

export function habitsOf(spec: LspServer): Habits {
  return Object.entries(KNOWN).find(([program]) => runs(spec, program))?.[1] ?? {}
}
