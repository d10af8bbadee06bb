version: "2"
linters:
  default: standard
  enable: [bodyclose, depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usestdlibvars]
  settings:
    depguard:
      # Imports point one way: cmd → api → service → store and algorithms.
      rules:
        algorithms:
          files: ["**/algorithms/**", "!**/neongen/**", "!$test"]
          deny:
            - {pkg: github.com/nacre-omics/nacre/api, desc: algorithms work on numbers and indexes}
            - {pkg: github.com/nacre-omics/nacre/cmd, desc: algorithms work on numbers and indexes}
            - {pkg: github.com/nacre-omics/nacre/service, desc: algorithms work on numbers and indexes}
            - {pkg: github.com/nacre-omics/nacre/store, desc: algorithms work on numbers and indexes}
            - {pkg: net/http, desc: algorithms know no HTTP}
            - {pkg: os$, desc: algorithms know no files}
        store:
          files: ["**/store/**"]
          deny:
            - {pkg: github.com/nacre-omics/nacre/algorithms, desc: the store only stores}
            - {pkg: github.com/nacre-omics/nacre/api, desc: imports point one way}
            - {pkg: github.com/nacre-omics/nacre/cmd, desc: imports point one way}
            - {pkg: github.com/nacre-omics/nacre/service, desc: imports point one way}
        service:
          files: ["**/service/**", "!**/service/catalog/*_test.go"]
          deny:
            - {pkg: github.com/nacre-omics/nacre/api, desc: imports point one way}
            - {pkg: github.com/nacre-omics/nacre/cmd, desc: imports point one way}
            - {pkg: github.com/jackc/pgx, desc: all SQL is in the store}
        pipelines:
          files: ["**/service/analysis/**", "**/service/input/**", "**/service/study/**", "**/service/ingest/**"]
          deny:
            - {pkg: github.com/nacre-omics/nacre/store, desc: a pipeline reads through its study's source}
            - {pkg: github.com/nacre-omics/nacre/service$, desc: the service calls pipelines}
        client:
          files: ["**/api/client/**", "**/service/model/**", "**/service/dataset/**", "**/service/problem/**", "!$test"]
          allow:
            - $gostd
            - github.com/nacre-omics/nacre/service/dataset
            - github.com/nacre-omics/nacre/service/model
            - github.com/nacre-omics/nacre/service/problem
            - github.com/nacre-omics/nacre/service/result
        adapters:
          files: ["$all", "!**/api/openapi/**"]
          deny:
            - {pkg: github.com/danielgtaylor/huma, desc: api/openapi is the one adapter to huma}
        gob:
          files: ["$all", "!**/service/upgrade/**"]
          deny:
            - {pkg: encoding/gob, desc: only the upgrade from version 1 knows gob}
        result:
          files: ["**/service/result/**", "!$test"]
          deny:
            - {pkg: github.com/nacre-omics/nacre, desc: row types import nothing of ours}
        api:
          files: ["**/api/**", "!$test"]
          deny:
            - {pkg: github.com/nacre-omics/nacre/cmd, desc: imports point one way}
            - {pkg: github.com/nacre-omics/nacre/store, desc: the API goes through the service}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
