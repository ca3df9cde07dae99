import { PassThrough } from 'node:stream'
import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Reader } from '../../src/main/runtime/lsp/reader'
import { Writer } from '../../src/main/runtime/lsp/writer'

function read(chunks) {
  const stream = new PassThrough()
  const reader = new Reader(stream)
  const heard = []
  reader.onError((error) => heard.push(error))
  reader.listen((message) => heard.push(message))
  for (const chunk of chunks) stream.emit('data', Buffer.from(chunk))
  return heard
}

test('messages come out as they went in, wherever the pipe cuts them', () => {
  const message = fc.string({ unit: 'grapheme' }).map((method) => ({ jsonrpc: '2.0', method }))
  fc.assert(
    fc.property(fc.array(message, { minLength: 1 }), fc.array(fc.nat(400)), (messages, cuts) => {
      const pipe = new PassThrough()
      for (const each of messages) void new Writer(pipe).write(each)
      const bytes = pipe.read()
      const ends = [0, ...cuts.sort((a, b) => a - b)]
      expect(read(ends.map((start, index) => bytes.subarray(start, ends[index + 1])))).toEqual(messages)
    }),
    { seed: 1 },
  )
})

test('a bad message is reported, and the next one is read', () => {
  const good = 'content-length: 8\r\nContent-Type: text\r\n\r\n{"id":1}'
  for (const bad of [
    'Content-Length: 3\r\n\r\n{ x',
    'Content-Length: 0\r\n\r\n',
    'Content-Length: x\r\n\r\n',
    'Ready\r\n\r\n',
  ])
    expect(read([bad + good])).toEqual([expect.any(Error), { id: 1 }])
})
