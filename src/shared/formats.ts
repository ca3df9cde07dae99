/** The formats that a bundle can have, with what people call them. */
export const FORMAT_LABELS = {
  claude: 'Claude',
  codex: 'Codex',
  cursor: 'Cursor',
  gemini: 'Gemini',
  'agent-plugins': 'Agent Plugins',
  native: 'OpenClaw',
}

export type Format = keyof typeof FORMAT_LABELS
