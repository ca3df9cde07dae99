// The least that an MCP server on Node can do: it answers from the file that its argument names.
const answers = JSON.parse(require('node:fs').readFileSync(process.argv[2], 'utf8'))

let unread = ''
process.stdin.setEncoding('utf8').on('data', (text) => {
  const lines = (unread + text).split('\n')
  unread = lines.pop()
  for (const { id, method, params } of lines.map((line) => JSON.parse(line))) {
    if (id === undefined) continue
    const reply = answers[method]
      ? { result: { ...answers[method], protocolVersion: params?.protocolVersion } }
      : { error: { code: -32601, message: 'Method not found' } }
    process.stdout.write(`${JSON.stringify({ jsonrpc: '2.0', id, ...reply })}\n`)
  }
})
