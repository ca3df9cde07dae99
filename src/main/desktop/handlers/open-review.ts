import type { Verdict } from '../../../shared/views/common'
import type { UpdateCheck } from '../../../shared/views/versions'
import type { PreparedInstall } from '../../services'

export interface OpenReview extends PreparedInstall {
  checks?: UpdateCheck[]
  /** Set by `commit`. */
  verdict?: Verdict
}
