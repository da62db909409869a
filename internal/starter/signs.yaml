# A finding of one of these rules shows that a repository has a use for the
# built-in pack that the id starts with, even where that pack finds nothing wrong.
name: signs
rules:
  - id: workspace-type
    terms: [{old: workspace cloned}, {old: workspace mounted}]

  - id: da-vinci
    layout: [{files: "**/.da-vinci/**"}]

  - id: workspace-mode.traces
    layout: [{files: "**/*.modes.jsonl"}]

  # The same states with other transitions, which any true copy of the matrix contradicts.
  - id: workspace-mode.matrix
    machine:
      name: sign
      states: [Idle, Syncing, User, Agent]
      initial: Syncing
      transitions:
        - {from: Syncing, to: [Idle, User, Agent]}
