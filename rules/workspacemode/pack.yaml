name: workspace-mode
summary: One party at a time, the user or the agent, works in a workspace

# Other projects have states with these names too.
signs:
  terms: [workspace mode, work order]
  files: ["**/*.modes.jsonl"]

rules:
  - id: transitions
    summary: Documents and code must agree with the matrix of workspace modes
    help: |
      Copies of the matrix in documents and in code fall out of step unless checked.
      Mend the row, edge or entry so that it says what the matrix does, or paste
      the table or diagram that `driftvet explain workspace-mode/transitions` prints.
    machine:
      name: workspace mode
      states: [Idle, Syncing, User, Agent]
      initial: Idle
      transitions:
        - {from: Idle, to: [User, Agent]}
        - {from: User, to: Agent}
        - {from: Agent, to: User, unless: processing work order}
      system: [Syncing]
    examples:
      bad:
        modes.md: |
          Only the system enters Syncing.

          - Idle → Agent: allowed
          - Agent → User: always allowed
      good:
        modes.md: |
          Only the system enters Syncing.

          - Idle → Agent: allowed
          - Agent → User: rejected if a work order is processing

  - id: trace
    summary: The answers recorded in a trace must be those of the reference engine
    help: |
      A `*.modes.jsonl` file logs one event a line, with what an implementation
      answered. Run `driftvet replay FILE` to see the state at each line, then
      mend the implementation and record the trace again.
    trace: .modes.jsonl
    examples:
      bad:
        run.modes.jsonl: |
          {"event":"requestSessionLock","success":true}
          {"event":"submitPrompt","success":true}
      good:
        run.modes.jsonl: |
          {"event":"requestSessionLock","success":true}
          {"event":"submitPrompt","success":false}
