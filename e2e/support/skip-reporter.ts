import { checkSkips } from '../../test/support/skips'

export default class SkipReporter {
  skipped = []

  onTestEnd(test, { status }) {
    if (status === 'skipped') this.skipped.push(test.titlePath().filter(Boolean).join(' > '))
  }

  async onEnd() {
    if (!checkSkips(this.skipped)) return { status: 'failed' }
  }

  printsToStdio() {
    return false
  }
}
