// The three model APIs that agents speak. `read` takes a request apart; `events` streams one reply,
// which is `{ say }` or `{ tool, input, definition }`.

function textOf(content) {
  if (Array.isArray(content)) return content.map(textOf).filter(Boolean).join('\n')
  return typeof content === 'string' ? content : (content?.text ?? content?.encrypted_content ?? '')
}

const anthropic = {
  path: /\/v1\/messages(\?|$)/,
  read({ system, messages, tools = [], model }) {
    const blocks = messages.flatMap(({ content }) => content)
    const results = blocks.filter(({ type }) => type === 'tool_result').map(({ content }) => textOf(content))
    return { context: textOf([system, blocks]), tools, results, model }
  },
  events({ say, tool, input }, id, { model }) {
    const usage = { input_tokens: 10, output_tokens: 10 }
    const [block, delta, reason] = tool
      ? [
          { type: 'tool_use', id: `toolu_${id}`, name: tool, input: {} },
          { type: 'input_json_delta', partial_json: JSON.stringify(input) },
          'tool_use',
        ]
      : [{ type: 'text', text: '' }, { type: 'text_delta', text: say }, 'end_turn']
    return [
      {
        type: 'message_start',
        message: { id, type: 'message', role: 'assistant', model, content: [], usage },
      },
      { type: 'content_block_start', index: 0, content_block: block },
      { type: 'content_block_delta', index: 0, delta },
      { type: 'content_block_stop', index: 0 },
      { type: 'message_delta', delta: { stop_reason: reason }, usage },
      { type: 'message_stop' },
    ]
  },
}

const openAi = {
  path: /\/responses(\?|$)/,
  read({ instructions, input, tools = [], model }) {
    const declared = [...tools, ...input.flatMap((item) => item.tools ?? [])]
    return {
      context: textOf([instructions, input.map(({ content }) => content)]),
      tools: declared.flatMap((tool) => tool.tools?.map((one) => ({ ...one, namespace: tool.name })) ?? tool),
      results: input.filter(({ type }) => type?.endsWith('call_output')).map(({ output }) => textOf(output)),
      model,
    }
  },
  events({ say, tool, input, definition }, id) {
    const call = { call_id: `call_${id}`, name: tool, namespace: definition?.namespace }
    let item = { type: 'function_call', ...call, arguments: JSON.stringify(input) }
    if (definition?.type === 'custom') item = { type: 'custom_tool_call', ...call, input }
    if (!tool)
      item = { type: 'message', id, role: 'assistant', content: [{ type: 'output_text', text: say }] }
    const usage = { input_tokens: 10, output_tokens: 10, total_tokens: 20 }
    return [
      { type: 'response.created', response: { id } },
      { type: 'response.output_item.done', item },
      { type: 'response.completed', response: { id, status: 'completed', output: [item], usage } },
    ]
  },
}

const gemini = {
  path: /:streamGenerateContent/,
  read({ systemInstruction, contents, tools = [] }, url) {
    const parts = contents.flatMap((message) => message.parts)
    const answers = parts.flatMap(({ functionResponse }) => functionResponse?.response ?? [])
    return {
      context: textOf([systemInstruction?.parts, parts]),
      tools: tools.flatMap(({ functionDeclarations = [] }) => functionDeclarations),
      results: answers.map((answer) => answer.output ?? answer.error ?? JSON.stringify(answer)),
      model: /models\/([^:]+)/.exec(url)[1],
    }
  },
  events({ say, tool, input }, id) {
    const parts = [tool ? { functionCall: { id, name: tool, args: input } } : { text: say }]
    const usageMetadata = { promptTokenCount: 10, candidatesTokenCount: 10, totalTokenCount: 20 }
    return [{ candidates: [{ content: { role: 'model', parts }, finishReason: 'STOP' }], usageMetadata }]
  },
}

export const PROTOCOLS = [anthropic, openAi, gemini]
