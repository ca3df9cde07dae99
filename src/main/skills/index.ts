// The texts of a plugin as a model reads them: names, placeholders, arguments and search.
export {
  parseArguments,
  SHIELDED_DOLLAR,
  substituteArguments,
  withArgumentsExplained,
  withArgumentsFromOne,
  withPositionsNamed,
  type Arguments,
} from './arguments'
export { skillCaveat } from './caveat'
export { folderOf, isMarkdown, realPathInBundle, SKILL_FILE, supportingFiles } from './files'
export { CODEX_USER_ONLY, withFrontmatter } from './frontmatter'
export { splitAtShell, withInertShell } from './inline-shell'
export {
  enabledSkills,
  findSkill,
  isSkill,
  loadSkills,
  skillLoader,
  type InstalledSkill,
  type SkillLike,
} from './library'
export { agentSkillName, describedWithTitle, isInOtherScript, partNamer, type PartName } from './names'
export { fillPlaceholders, type Reader } from './placeholders'
export { anchorPaths, clipped, LARGEST_SKILL, portableSkill } from './portable'
export { rankSkills } from './search'
export { prepareText, readSkill } from './text'
