version: "2"

run:
  timeout: 30m

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - forbidigo
    - forcetypeassert
    - gocognit
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - noctx
    - nolintlint
    - revive
    - thelper
    - unconvert
    - unparam
    - usestdlibvars
    - usetesting
    - wastedassign
  settings:
    depguard:
      rules:
        engine:
          files: ["**/internal/**", "**/apis/**", "!$test"]
          deny:
            - pkg: github.com/phaseline/phaseline/controllers
              desc: the engine names no kind
        apis:
          files: ["**/apis/**"]
          deny:
            - pkg: github.com/phaseline/phaseline/internal
              desc: API types have no behaviour
    errcheck:
      exclude-functions: [fmt.Fprint, fmt.Fprintf, fmt.Fprintln]
    exhaustive:
      default-signifies-exhaustive: true
    forbidigo:
      forbid:
        - pattern: ^time\.Sleep$
          msg: wait on a condition
    gocognit:
      min-complexity: 25
    nolintlint:
      require-explanation: true
      require-specific: true
    staticcheck:
      dot-import-whitelist: [github.com/phaseline/phaseline/test/harness]
  exclusions:
    presets: [std-error-handling]
    rules:
      # Tests read better with the harness's words unqualified.
      - path: _test\.go
        linters: [revive]
        text: dot-imports
      # A kind's types and its reconciler are named after the kind, whatever their package.
      - linters: [revive]
        text: that stutters

formatters:
  enable: [gofumpt, gci]
  settings:
    gci:
      sections: [standard, default, prefix(github.com/phaseline/phaseline)]
