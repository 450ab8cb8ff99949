- id: motjuste
  name: Check translations
  description: Finds broken placeholders, tags, numbers, punctuation and glossary terms in translated files.
  entry: motjuste check --skip-other-files --no-word-choice --severity warning
  language: golang
  require_serial: true
