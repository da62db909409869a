- id: driftvet
  name: driftvet
  description: Report every finding in the files that are passed.
  language: golang
  entry: driftvet check
  # Links count by name. One run is already parallel, and sees each finding once.
  types: []
  exclude_types: [directory]
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"

- id: driftvet-staged
  name: driftvet (what is new)
  description: Report only the findings that the commit adds.
  language: golang
  entry: driftvet hook pre-commit
  # Deleting a file can cause a finding too.
  always_run: true
  # The files tell a commit from `pre-commit run --all-files`.
  types: []
  exclude_types: [directory]
  require_serial: true
  stages: [pre-commit]
  minimum_pre_commit_version: "3.2.0"
