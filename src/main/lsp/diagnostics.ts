import type {
  Diagnostic,
  FullDocumentDiagnosticReport,
  PublishDiagnosticsParams,
} from 'vscode-languageserver-protocol'
import { PlugboardError } from '../base'
import { inSeconds } from '../launch'
import type { Document } from './documents'
import type { LspPeer } from './peer'
import { pathOfUri } from './source-file'

const PULL = 'textDocument/diagnostic'
const TSSERVER_REQUEST = 'typescript.tsserverRequest'
const FIRST_REPORT_MS = 15_000
/** After a change to another file, a server that has nothing new to say may say nothing. */
const FOLLOW_UP_MS = 1500
/** Many servers report in parts: syntax first, then types. */
const QUIET_MS = 300

interface Report {
  items: Diagnostic[]
  version: number
  /** The count of changes that it is known to reflect. */
  changes: number
  /** It has been waited on, and no other came. */
  isFinal?: boolean
}

/** Diagnostics for the text that is on disk now: asked for where the server allows it, else waited for. */
export class Diagnostics {
  private readonly pushed = new WeakMap<Document, Report>()

  constructor(private readonly session: LspPeer) {
    const { documents, habits, waiter } = session
    session.channel.rpc.onNotification(
      'textDocument/publishDiagnostics',
      (params: PublishDiagnosticsParams) => {
        const document = documents.find(pathOfUri(params.uri))
        if (!document) return
        const isOfOldText = (params.version ?? document.version) !== document.version
        // One that reports only news will not say the same again of the new text.
        if (isOfOldText && !habits.reportsOnlyNews) return
        this.pushed.set(document, {
          items: params.diagnostics,
          version: document.version,
          changes: documents.changes,
        })
        waiter.wake()
      },
    )
  }

  async of(document: Document, signal?: AbortSignal): Promise<Diagnostic[]> {
    const { session } = this
    if (session.capabilities.executeCommandProvider?.commands.includes(TSSERVER_REQUEST)) {
      return askTsserver(session, document, signal)
    }
    if (session.habits.reportsOnlyNews) {
      // What it last said, or did not say, stands unless it soon says otherwise.
      if (!this.pushed.has(document)) this.pushed.set(document, { items: [], version: 0, changes: -1 })
      return this.lastPushed(document, signal)
    }
    // A server may say only now that it can be asked.
    const canPull = (): boolean => !!session.capabilities.diagnosticProvider || session.hasRegistered(PULL)
    const isReported = (): boolean => (this.pushed.get(document)?.version ?? 0) >= document.version
    const timeoutMs = Math.min(FIRST_REPORT_MS, session.requestTimeoutMs)
    if (!(await session.waiter.until(() => canPull() || isReported(), { timeoutMs, signal }))) {
      // So that the next question opens it, and gives the server another occasion.
      session.documents.close(document.path)
      throw new PlugboardError(
        'timeout',
        `${session.name} reported nothing on this text within ${inSeconds(timeoutMs)}.`,
        {
          hint: 'It may have found no problem, or may still be at work.',
        },
      )
    }
    if (!canPull()) return this.lastPushed(document, signal)
    const textDocument = { uri: document.uri }
    return (await session.request<FullDocumentDiagnosticReport>(PULL, { textDocument }, signal)).items
  }

  private async lastPushed(document: Document, signal?: AbortSignal): Promise<Diagnostic[]> {
    const { documents, habits, waiter } = this.session
    const { changes } = documents
    const latest = (): Report => this.pushed.get(document)!
    if (latest().isFinal && latest().changes === changes) return latest().items
    await waiter.until(() => latest().changes >= changes, { timeoutMs: FOLLOW_UP_MS, signal })
    await this.session.finishWork(signal)

    const deadline = Date.now() + FIRST_REPORT_MS
    let report = latest()
    while (
      Date.now() < deadline &&
      (await waiter.until(() => latest() !== report, { timeoutMs: habits.quietMs ?? QUIET_MS, signal }))
    ) {
      report = latest()
    }
    report.changes = Math.max(report.changes, changes)
    report.isFinal = true
    return report.items
  }
}

interface TsLocation {
  line: number
  offset: number
}

interface TsDiagnostic {
  start: TsLocation
  end: TsLocation
  text: string
  code?: number
  category: string
}

/** What typescript-language-server pushes comes in parts, names no version, and does not come at all while a file stays clean. */
async function askTsserver(session: LspPeer, { uri }: Document, signal?: AbortSignal): Promise<Diagnostic[]> {
  const ask = (check: string): Promise<{ body?: TsDiagnostic[] } | null> =>
    session.request(
      'workspace/executeCommand',
      { command: TSSERVER_REQUEST, arguments: [check, { file: uri }] },
      signal,
    )
  const replies = await Promise.all([ask('syntacticDiagnosticsSync'), ask('semanticDiagnosticsSync')])
  const position = ({ line, offset }: TsLocation) => ({ line: line - 1, character: offset - 1 })
  return replies
    .flatMap((reply) => {
      if (!reply?.body) throw new PlugboardError('server-error', `${session.name} did not check the file.`)
      return reply.body
    })
    .map(({ start, end, text, code, category }) => ({
      range: { start: position(start), end: position(end) },
      message: text,
      severity: category === 'error' ? 1 : 2,
      source: 'typescript',
      code,
    }))
}
