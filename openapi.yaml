components:
  responses:
    Problem:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Bad Request
            status: 400
            code: bad_request
            detail: The request's body was cut short or is malformed. Nothing was stored.
          schema:
            $ref: "#/components/schemas/Problem"
      description: Any other problem.
    Problem401:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Unauthorized
            status: 401
            code: unauthorized
            detail: "Send an API key in the header Authorization: Bearer KEY."
          schema:
            $ref: "#/components/schemas/Problem"
      description: The key is missing, unknown or revoked.
    Problem404:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Not Found
            status: 404
            code: not_found
            detail: This workspace has no job "01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47".
          schema:
            $ref: "#/components/schemas/Problem"
      description: It does not exist, or it belongs to another workspace.
    Problem409:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Conflict
            status: 409
            code: job_pending
            detail: The job is still running. Add wait=60 to wait for it.
          schema:
            $ref: "#/components/schemas/Problem"
      description: The job is unfinished (job_pending) or has no results (job_failed), or an unfinished job needs this (conflict).
    Problem413:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Request Entity Too Large
            status: 413
            code: limit_exceeded
            detail: The upload is past the limit of 8.0 GiB (--max-upload).
          schema:
            $ref: "#/components/schemas/Problem"
      description: Past a limit in /service-info.
    Problem422:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Unprocessable Entity
            status: 422
            code: invalid_file
            detail: "Line 7, column 3: \"high\" is not a number."
          schema:
            $ref: "#/components/schemas/Problem"
      description: A parameter, a field or the file is wrong. The detail says where, and how to mend it.
    Problem429:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Too Many Requests
            status: 429
            code: queue_full
            detail: This workspace is at its limit of 1000 queued jobs (--max-queued-jobs). Let some start, or cancel some.
          schema:
            $ref: "#/components/schemas/Problem"
      description: The workspace has too many queued jobs. See Retry-After.
    Problem503:
      content:
        application/problem+json:
          example:
            type: about:blank
            title: Service Unavailable
            status: 503
            code: unavailable
            detail: The database is not available.
          schema:
            $ref: "#/components/schemas/Problem"
      description: The server is busy, its database is down, or its disk is full. See Retry-After.
  schemas:
    Agreement:
      additionalProperties: false
      properties:
        accuracy:
          description: Under the best one-to-one matching of labels.
          examples:
            - 0.7
          type:
            - number
            - "null"
        ari:
          description: Adjusted Rand index.
          examples:
            - 0.35
          type:
            - number
            - "null"
        df:
          examples:
            - 6
          format: int64
          type: integer
        log10_p:
          examples:
            - -4.7
          type:
            - number
            - "null"
        nmi:
          description: Normalised mutual information.
          examples:
            - 0.4
          type:
            - number
            - "null"
        of:
          description: "\"subtypes\", or the layer whose own clusters are compared."
          examples:
            - subtypes
          type: string
        p_value:
          description: "For a layer it is descriptive only: that layer helped make the subtypes."
          examples:
            - 0.00002
          type:
            - number
            - "null"
        patients:
          description: Those who have both labels.
          examples:
            - 150
          format: int64
          type: integer
        reason:
          description: Why values are null.
          type:
            - string
            - "null"
        source:
          enum:
            - layer
            - clinical
          type: string
        statistic:
          examples:
            - 31.2
          type:
            - number
            - "null"
        table:
          description: The contingency table. In TSV, cluster:label:patients.
          items:
            $ref: "#/components/schemas/TableCell"
          type: array
        test:
          enum:
            - chi_square
            - kruskal_wallis
          type: string
        with:
          description: A layer or a clinical column.
          examples:
            - stage
          type: string
      required:
        - of
        - with
        - source
        - patients
        - test
        - statistic
        - df
        - p_value
        - log10_p
        - nmi
        - ari
        - accuracy
        - table
        - reason
      type: object
    Alternative:
      additionalProperties: false
      properties:
        membership:
          examples:
            - 0.11
          type:
            - number
            - "null"
        module:
          examples:
            - 4
          format: int64
          type: integer
      required:
        - module
        - membership
      type: object
    CLAMRequest:
      additionalProperties: false
      properties:
        assignment:
          default: balanced
          description: max is the paper's rule, which tends to make one huge module.
          enum:
            - balanced
            - max
          type: string
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        drop_noise:
          default: true
          description: Dissolve each module in which no gene is denser than shuffled genes are. The paper keeps them.
          type: boolean
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        gene_sets:
          default: []
          description: "The ids of libraries to test for enrichment: gene sets or regulatory tables."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        layers:
          items:
            $ref: "#/components/schemas/ModuleLayer"
          minItems: 1
          type: array
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        min_module_size:
          default: 5
          description: Smaller modules are dissolved.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        mutations:
          description: The id of a table of mutations. Its 50 most often mutated genes become traits.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        neighbors:
          description: How many each gene has in each layer. By default 10, or fewer if a layer is tiny.
          format: int64
          maximum: 1000
          minimum: 1
          type: integer
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        prior_strength:
          default: 1
          description: 1 is the paper's, and is gentle.
          format: double
          maximum: 100
          minimum: 0
          type: number
        priors:
          default: []
          description: The ids of interactions or gene sets that strengthen the links they support.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        random_sets:
          default: 200
          description: The random gene sets behind each p_random.
          format: int64
          maximum: 100000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        similarity:
          default: pearson
          enum:
            - pearson
            - abs_pearson
            - spearman
            - cosine
            - euclidean
            - mutual_information
          type: string
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
        subtypes:
          description: The id of a subtype or classify job. Its subtypes become the trait subtype.
          type: string
        traits:
          default: []
          description: The clinical columns to correlate each module with.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
      required:
        - layers
      type: object
    Characteristic:
      additionalProperties: false
      properties:
        count:
          description: The patients who have this level, or for a measurement any value.
          examples:
            - 40
          format: int64
          type: integer
        level:
          description: Null for a measurement.
          examples:
            - II
          type:
            - string
            - "null"
        log10_p:
          examples:
            - -1.52
          type:
            - number
            - "null"
        median:
          description: Null for a level. Likewise the quartiles.
          type:
            - number
            - "null"
        missing:
          description: The subtype's patients who have no value.
          examples:
            - 2
          format: int64
          type: integer
        p_value:
          description: Of the whole variable, across all subtypes.
          examples:
            - 0.03
          type:
            - number
            - "null"
        q1:
          type:
            - number
            - "null"
        q3:
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg over the variables.
          examples:
            - 0.09
          type:
            - number
            - "null"
        reason:
          description: Why the test could not be made.
          type:
            - string
            - "null"
        share:
          description: Of the subtype's patients who have a value. Null for a measurement.
          examples:
            - 0.62
          type:
            - number
            - "null"
        subtype:
          description: A subtype's number, or a group's name.
          examples:
            - "1"
          type: string
        test:
          description: fisher, fisher_simulated, chi_square or kruskal_wallis.
          examples:
            - chi_square
          type:
            - string
            - "null"
        variable:
          description: "A column in compare, or mutation_burden: a patient's number of mutated genes."
          examples:
            - stage
          type: string
      required:
        - variable
        - level
        - subtype
        - count
        - missing
        - share
        - median
        - q1
        - q3
        - test
        - p_value
        - log10_p
        - q_value
        - reason
      type: object
    ClassifyRequest:
      additionalProperties: false
      properties:
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        job:
          description: The id of a HOPES, SNF or joint job that has succeeded.
          type: string
        layers:
          description: Any of that job's layers.
          items:
            $ref: "#/components/schemas/NewLayer"
          minItems: 1
          type: array
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        scale:
          default: auto
          description: Whose means and deviations scale the new patients. auto keeps the job's, unless they lie too far off for that. It then takes the cohort's own, or refuses under 20 patients.
          enum:
            - auto
            - job
            - cohort
          type: string
      required:
        - job
        - layers
      type: object
    ClusterCount:
      additionalProperties: false
      properties:
        chosen:
          type: boolean
        clusters:
          examples:
            - 3
          format: int64
          type: integer
        eigengap:
          description: c · (λ_c − λ_{c+1}).
          examples:
            - 0.8
          type:
            - number
            - "null"
        evidence:
          description: How far the relative eigengap exceeds that of Gaussian clouds. The automatic choice is the largest. Null where it was not tested.
          examples:
            - 0.3
          type:
            - number
            - "null"
        silhouette:
          description: The mean, for one spectral clustering into this many.
          examples:
            - 0.2
          type:
            - number
            - "null"
      required:
        - clusters
        - evidence
        - eigengap
        - silhouette
        - chosen
      type: object
    Comparison:
      additionalProperties: false
      properties:
        chi_square:
          examples:
            - 21.59
          type:
            - number
            - "null"
        concordance:
          description: Harrell's C of the whole Cox model, within strata. 0.5 is chance.
          examples:
            - 0.68
          type:
            - number
            - "null"
        cox:
          items:
            $ref: "#/components/schemas/CoxTerm"
          type: array
        cox_events:
          examples:
            - 40
          format: int64
          type:
            - integer
            - "null"
        cox_patients:
          description: Those who have every covariate and stratum.
          examples:
            - 58
          format: int64
          type: integer
        df:
          examples:
            - 2
          format: int64
          type: integer
        endpoint:
          description: As requested. Null for the table's own.
          examples:
            - PFI
          type:
            - string
            - "null"
        events:
          examples:
            - 41
          format: int64
          type: integer
        feature:
          type:
            - string
            - "null"
        groups:
          items:
            $ref: "#/components/schemas/Group"
          type: array
        hazard_lower:
          description: The hazard ratio's 95% Wald limit.
          type:
            - number
            - "null"
        hazard_p:
          description: Wald's test of the hazard ratio. The other p-values are the log-rank test's.
          type:
            - number
            - "null"
        hazard_ratio:
          description: Adjusted for covariates. For a module, per standard deviation of its score; for two groups, the second against the first.
          type:
            - number
            - "null"
        hazard_upper:
          type:
            - number
            - "null"
        id:
          description: Its curves are at survival/{id}.
          examples:
            - subtypes
          type: string
        layer:
          type:
            - string
            - "null"
        likelihood_ratio:
          description: The χ² of adding the grouping to a Cox model of the covariates and strata alone.
          examples:
            - 18.2
          type:
            - number
            - "null"
        likelihood_ratio_df:
          examples:
            - 2
          format: int64
          type:
            - integer
            - "null"
        likelihood_ratio_p:
          examples:
            - 0.00011
          type:
            - number
            - "null"
        log10_p:
          examples:
            - -4.69
          type:
            - number
            - "null"
        model:
          description: The terms of the Cox model, as R writes them.
          examples:
            - subtype + age + strata(site)
          type:
            - string
            - "null"
        module:
          type:
            - integer
            - "null"
        p_permutation:
          description: From shuffling the group labels. Report this one.
          examples:
            - 0.00007
          type:
            - number
            - "null"
        p_random:
          description: How often random gene sets of this size do as well. Only for modules with p_permutation < 0.05.
          type:
            - number
            - "null"
        p_value:
          description: The χ² approximation, too small when groups are small or unequal.
          examples:
            - 0.00002
          type:
            - number
            - "null"
        pairwise:
          description: Empty for fewer than three groups.
          items:
            $ref: "#/components/schemas/PairwiseTest"
          type: array
        patients:
          examples:
            - 60
          format: int64
          type: integer
        proportional_hazards_p:
          description: The global test of cox.zph. If it is small, a hazard ratio changes over time.
          examples:
            - 0.47
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg on p_permutation, within one layer and one kind of split.
          examples:
            - 0.00007
          type:
            - number
            - "null"
        reason:
          description: Why the test or the Cox fit could not be made, or what the model had to leave out.
          type:
            - string
            - "null"
        split:
          enum:
            - subtypes
            - feature
            - dispersion
            - mean
            - groups
          type: string
        time_unit:
          description: As the clinical table gave it.
          examples:
            - days
          type:
            - string
            - "null"
      required:
        - time_unit
        - groups
        - pairwise
        - cox
        - cox_patients
        - cox_events
        - likelihood_ratio
        - likelihood_ratio_df
        - likelihood_ratio_p
        - concordance
        - proportional_hazards_p
        - endpoint
        - id
        - split
        - module
        - layer
        - feature
        - patients
        - events
        - chi_square
        - df
        - p_value
        - log10_p
        - p_permutation
        - q_value
        - p_random
        - hazard_ratio
        - reason
        - hazard_lower
        - hazard_upper
        - hazard_p
        - model
      type: object
    ComponentTrait:
      additionalProperties: false
      properties:
        component:
          description: From 1.
          examples:
            - 1
          format: int64
          type: integer
        layer:
          examples:
            - mrna
          type: string
        p_value:
          description: Of the F test.
          examples:
            - 0.00001
          type:
            - number
            - "null"
        patients:
          description: Those who have a value.
          examples:
            - 57
          format: int64
          type: integer
        q_value:
          description: Benjamini–Hochberg, within the layer.
          examples:
            - 0.0001
          type:
            - number
            - "null"
        r_squared:
          description: Null if there is nothing to test, as with one level.
          examples:
            - 0.6
          type:
            - number
            - "null"
        trait:
          examples:
            - batch
          type: string
        variance:
          description: The component's share of the layer's.
          examples:
            - 0.3
          type:
            - number
            - "null"
      required:
        - layer
        - component
        - variance
        - trait
        - patients
        - r_squared
        - p_value
        - q_value
      type: object
    CoreGene:
      additionalProperties: false
      properties:
        feature:
          examples:
            - hsa-mir-21
          type: string
        gene:
          examples:
            - PTEN
          type: string
        layer:
          examples:
            - mirna
          type: string
      required:
        - gene
        - layer
        - feature
      type: object
    CoxTerm:
      additionalProperties: false
      properties:
        events:
          examples:
            - 19
          format: int64
          type:
            - integer
            - "null"
        hazard_ratio:
          examples:
            - 0.73
          type:
            - number
            - "null"
        level:
          examples:
            - male
          type:
            - string
            - "null"
        log10_p:
          examples:
            - -0.49
          type:
            - number
            - "null"
        lower:
          description: 95% Wald limit.
          examples:
            - 0.38
          type:
            - number
            - "null"
        model:
          description: All the model's terms, as R writes them.
          examples:
            - subtype + sex
          type:
            - string
            - "null"
        p_value:
          examples:
            - 0.33
          type:
            - number
            - "null"
        patients:
          description: Those in the model who have this level. For a slope, all.
          examples:
            - 31
          format: int64
          type:
            - integer
            - "null"
        proportional_hazards_p:
          description: The test of cox.zph for this term's variable.
          examples:
            - 0.6
          type:
            - number
            - "null"
        reason:
          description: Why this term has no hazard ratio.
          type:
            - string
            - "null"
        reference:
          examples:
            - female
          type:
            - string
            - "null"
        term:
          description: The variable, followed by the level if it has one, as R names it.
          examples:
            - sexmale
          type: string
        type:
          description: A level is compared with the reference. A slope is per unit of the variable.
          enum:
            - level
            - slope
          type: string
        upper:
          examples:
            - 1.38
          type:
            - number
            - "null"
        variable:
          examples:
            - sex
          type: string
      required:
        - term
        - variable
        - type
        - level
        - reference
        - hazard_ratio
        - lower
        - upper
        - p_value
        - log10_p
        - patients
        - events
        - proportional_hazards_p
        - model
        - reason
      type: object
    CurvePoint:
      additionalProperties: false
      properties:
        at_risk:
          examples:
            - 19
          format: int64
          type: integer
        censored:
          examples:
            - 0
          format: int64
          type: integer
        events:
          examples:
            - 1
          format: int64
          type: integer
        lower:
          description: 95% limit on the log scale, from Greenwood's variance. Null once survival is 0.
          examples:
            - 0.78
          type:
            - number
            - "null"
        survival:
          examples:
            - 0.9
          type:
            - number
            - "null"
        time:
          examples:
            - 2
          type:
            - number
            - "null"
        upper:
          examples:
            - 1
          type:
            - number
            - "null"
      required:
        - time
        - at_risk
        - events
        - censored
        - survival
        - lower
        - upper
      type: object
    Dataset:
      additionalProperties: false
      properties:
        bytes:
          description: Of the file as it was sent.
          examples:
            - 1246848
          format: int64
          type: integer
        created_at:
          format: date-time
          type: string
        id:
          format: uuid
          type: string
        kind:
          enum:
            - matrix
            - interactions
            - gene-sets
            - clinical
            - mutations
            - ontology
            - id-map
          type: string
        name:
          examples:
            - mrna
          type: string
        notes:
          items:
            $ref: "#/components/schemas/Note"
          type: array
        sha256:
          description: Likewise.
          type: string
        summary:
          $ref: "#/components/schemas/Summary"
      required:
        - id
        - kind
        - name
        - created_at
        - bytes
        - sha256
        - summary
        - notes
      type: object
    Differential:
      additionalProperties: false
      properties:
        auc:
          description: The chance that a patient of this subtype has a higher value than any other patient. It is not adjusted.
          examples:
            - 0.97
          type:
            - number
            - "null"
        descriptive:
          description: The layer made the groups, or holds calls. Its p-values then only rank.
          type: boolean
        effect:
          description: Its mean here, less the mean of the other subtypes' means. On logged data, the log fold change.
          examples:
            - 2.9
          type:
            - number
            - "null"
        feature:
          examples:
            - FOXC1
          type: string
        layer:
          examples:
            - mrna
          type: string
        log10_p:
          examples:
            - -55
          type:
            - number
            - "null"
        p_value:
          examples:
            - 1e-55
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg within the subtype and the layer.
          examples:
            - 4e-52
          type:
            - number
            - "null"
        source_ids:
          description: The ids that were translated to it, or null.
          examples:
            - - ENSG00000054598
          items:
            type: string
          type:
            - array
            - "null"
        subtype:
          description: A subtype's number, or a group's name.
          examples:
            - "1"
          type: string
        t:
          description: limma's moderated t.
          examples:
            - 18.4
          type:
            - number
            - "null"
      required:
        - subtype
        - layer
        - feature
        - effect
        - t
        - p_value
        - log10_p
        - q_value
        - auc
        - descriptive
        - source_ids
      type: object
    DirectComparison:
      additionalProperties: false
      properties:
        chi_square:
          examples:
            - 21.59
          type:
            - number
            - "null"
        concordance:
          description: Harrell's C of the whole Cox model, within strata. 0.5 is chance.
          examples:
            - 0.68
          type:
            - number
            - "null"
        cox:
          items:
            $ref: "#/components/schemas/CoxTerm"
          type: array
        cox_events:
          examples:
            - 40
          format: int64
          type:
            - integer
            - "null"
        cox_patients:
          description: Those who have every covariate and stratum.
          examples:
            - 58
          format: int64
          type: integer
        df:
          examples:
            - 2
          format: int64
          type: integer
        endpoint:
          description: As requested. Null for the table's own.
          examples:
            - PFI
          type:
            - string
            - "null"
        events:
          examples:
            - 41
          format: int64
          type: integer
        feature:
          type:
            - string
            - "null"
        groups:
          items:
            $ref: "#/components/schemas/Group"
          type: array
        hazard_lower:
          description: The hazard ratio's 95% Wald limit.
          type:
            - number
            - "null"
        hazard_p:
          description: Wald's test of the hazard ratio. The other p-values are the log-rank test's.
          type:
            - number
            - "null"
        hazard_ratio:
          description: Adjusted for covariates. For a module, per standard deviation of its score; for two groups, the second against the first.
          type:
            - number
            - "null"
        hazard_upper:
          type:
            - number
            - "null"
        id:
          description: Its curves are at survival/{id}.
          examples:
            - subtypes
          type: string
        layer:
          type:
            - string
            - "null"
        likelihood_ratio:
          description: The χ² of adding the grouping to a Cox model of the covariates and strata alone.
          examples:
            - 18.2
          type:
            - number
            - "null"
        likelihood_ratio_df:
          examples:
            - 2
          format: int64
          type:
            - integer
            - "null"
        likelihood_ratio_p:
          examples:
            - 0.00011
          type:
            - number
            - "null"
        log10_p:
          examples:
            - -4.69
          type:
            - number
            - "null"
        model:
          description: The terms of the Cox model, as R writes them.
          examples:
            - subtype + age + strata(site)
          type:
            - string
            - "null"
        module:
          type:
            - integer
            - "null"
        notes:
          items:
            $ref: "#/components/schemas/Note"
          type: array
        p_permutation:
          description: From shuffling the group labels. Report this one.
          examples:
            - 0.00007
          type:
            - number
            - "null"
        p_random:
          description: How often random gene sets of this size do as well. Only for modules with p_permutation < 0.05.
          type:
            - number
            - "null"
        p_value:
          description: The χ² approximation, too small when groups are small or unequal.
          examples:
            - 0.00002
          type:
            - number
            - "null"
        pairwise:
          description: Empty for fewer than three groups.
          items:
            $ref: "#/components/schemas/PairwiseTest"
          type: array
        patients:
          examples:
            - 60
          format: int64
          type: integer
        proportional_hazards_p:
          description: The global test of cox.zph. If it is small, a hazard ratio changes over time.
          examples:
            - 0.47
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg on p_permutation, within one layer and one kind of split.
          examples:
            - 0.00007
          type:
            - number
            - "null"
        reason:
          description: Why the test or the Cox fit could not be made, or what the model had to leave out.
          type:
            - string
            - "null"
        split:
          enum:
            - subtypes
            - feature
            - dispersion
            - mean
            - groups
          type: string
        time_unit:
          description: As the clinical table gave it.
          examples:
            - days
          type:
            - string
            - "null"
      required:
        - notes
        - time_unit
        - groups
        - pairwise
        - cox
        - cox_patients
        - cox_events
        - likelihood_ratio
        - likelihood_ratio_df
        - likelihood_ratio_p
        - concordance
        - proportional_hazards_p
        - endpoint
        - id
        - split
        - module
        - layer
        - feature
        - patients
        - events
        - chi_square
        - df
        - p_value
        - log10_p
        - p_permutation
        - q_value
        - p_random
        - hazard_ratio
        - reason
        - hazard_lower
        - hazard_upper
        - hazard_p
        - model
      type: object
    DryRun:
      additionalProperties: false
      properties:
        memory_bytes:
          description: The memory that the job would have set aside.
          examples:
            - 150000000
          format: int64
          type: integer
        notes:
          items:
            $ref: "#/components/schemas/Note"
          type: array
        request:
          anyOf:
            - $ref: "#/components/schemas/CLAMRequest"
            - $ref: "#/components/schemas/HOPESRequest"
            - $ref: "#/components/schemas/SNFRequest"
            - $ref: "#/components/schemas/JointRequest"
            - $ref: "#/components/schemas/SweepRequest"
            - $ref: "#/components/schemas/EvaluationRequest"
            - $ref: "#/components/schemas/PreservationRequest"
            - $ref: "#/components/schemas/ClassifyRequest"
            - $ref: "#/components/schemas/ProfileRequest"
            - $ref: "#/components/schemas/QualityRequest"
          description: With every default filled in.
      required:
        - request
        - notes
        - memory_bytes
      type: object
    Edge:
      additionalProperties: false
      properties:
        gene:
          examples:
            - COL6A2
          type: string
        layers:
          description: Those layers.
          examples:
            - - mrna
              - protein
          items:
            type: string
          type:
            - array
            - "null"
        module:
          examples:
            - 1
          format: int64
          type: integer
        neighbor:
          examples:
            - COL6A1
          type: string
        prior_score:
          description: Support from known interactions, from 0 to 1.
          examples:
            - 0.05
          type:
            - number
            - "null"
        priors:
          description: The names of the priors that support it.
          examples:
            - - ppi
          items:
            type: string
          type:
            - array
            - "null"
        similarity:
          description: The highest among the layers in which it is a neighbour.
          examples:
            - 0.88
          type:
            - number
            - "null"
        weight:
          description: The trans-omics weight, after the prior.
          examples:
            - 0.12
          type:
            - number
            - "null"
      required:
        - module
        - gene
        - neighbor
        - weight
        - prior_score
        - similarity
        - layers
        - priors
      type: object
    Enrichment:
      additionalProperties: false
      properties:
        description:
          type: string
        fold_enrichment:
          examples:
            - 3
          type:
            - number
            - "null"
        genes:
          description: The overlap.
          examples:
            - - COL6A1
              - COL6A2
              - FN1
          items:
            type: string
          type: array
        library:
          description: The name of the gene-sets dataset.
          examples:
            - kegg
          type: string
        library_id:
          format: uuid
          type: string
        log10_p:
          description: Exact even where p_value underflows to 0.
          examples:
            - -1.49
          type:
            - number
            - "null"
        module:
          description: Null for core genes and direct queries.
          examples:
            - 1
          type:
            - integer
            - "null"
        overlap:
          examples:
            - 3
          format: int64
          type: integer
        p_value:
          description: The upper tail of the hypergeometric distribution, or for a module of the sum of one for each stratum.
          examples:
            - 0.032
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg over all tested sets of this library, for this module.
          examples:
            - 0.32
          type:
            - number
            - "null"
        query_size:
          description: Within the universe.
          examples:
            - 4
          format: int64
          type: integer
        representative:
          description: False if one better term of this library has over half of the overlap.
          type:
            - boolean
            - "null"
        set_size:
          description: Within the universe.
          examples:
            - 5
          format: int64
          type: integer
        source_ids:
          description: "For a direct query with id_maps: those of its ids that were translated to these genes."
          items:
            type: string
          type:
            - array
            - "null"
        term:
          examples:
            - Focal adhesion
          type: string
        universe_size:
          description: The analysed genes.
          examples:
            - 20
          format: int64
          type: integer
        used_as_prior:
          description: The library also shaped the modules, so this is partly circular.
          type: boolean
      required:
        - module
        - library
        - library_id
        - term
        - description
        - overlap
        - set_size
        - query_size
        - universe_size
        - fold_enrichment
        - p_value
        - log10_p
        - q_value
        - used_as_prior
        - genes
        - representative
        - source_ids
      type: object
    EnrichmentRequest:
      additionalProperties: false
      properties:
        gene_sets:
          description: The ids of libraries. Each is corrected on its own.
          items:
            type: string
          maxItems: 100
          minItems: 1
          type: array
          uniqueItems: true
        genes:
          description: The genes to test.
          items:
            type: string
          minItems: 1
          type: array
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        universe:
          description: "All genes that could have been among them: those you measured, not the genome."
          items:
            type: string
          minItems: 1
          type: array
      required:
        - genes
        - universe
        - gene_sets
      type: object
    Evaluation:
      additionalProperties: false
      properties:
        fold:
          description: The fold left out of the priors. Null for their mean, or a library scored whole.
          type:
            - integer
            - "null"
        library:
          examples:
            - kegg
          type: string
        library_id:
          format: uuid
          type: string
        overall:
          description: The harmonic mean of the four ratios. Chance scores 1.
          examples:
            - 3.4
          type:
            - number
            - "null"
        precision:
          description: The same with the roles swapped.
          examples:
            - 0.13
          type:
            - number
            - "null"
        precision_normalized:
          examples:
            - 5.5
          type:
            - number
            - "null"
        reason:
          description: Why scores are null.
          type:
            - string
            - "null"
        recall:
          description: How far genes that share a known module share a found one.
          examples:
            - 0.09
          type:
            - number
            - "null"
        recall_normalized:
          examples:
            - 5.1
          type:
            - number
            - "null"
        recovery:
          description: Mean over known modules of the best Jaccard index with a found one.
          examples:
            - 0.26
          type:
            - number
            - "null"
        recovery_normalized:
          description: Divided by its mean over shuffles of the gene names.
          examples:
            - 2.4
          type:
            - number
            - "null"
        relevance:
          description: The same with the roles swapped.
          examples:
            - 0.32
          type:
            - number
            - "null"
        relevance_normalized:
          examples:
            - 2.6
          type:
            - number
            - "null"
      required:
        - library
        - library_id
        - fold
        - recovery
        - relevance
        - recall
        - precision
        - recovery_normalized
        - relevance_normalized
        - recall_normalized
        - precision_normalized
        - overall
        - reason
      type: object
    EvaluationRequest:
      additionalProperties: false
      properties:
        folds:
          default: 5
          format: int64
          maximum: 100
          minimum: 2
          type: integer
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        job:
          description: The id of a CLAM job that has succeeded. Give this or modules.
          type: string
        known:
          description: The ids of libraries. One that was a prior of the job is cross-validated.
          items:
            type: string
          maxItems: 100
          minItems: 1
          type: array
          uniqueItems: true
        modules:
          description: The id of a gene-sets dataset with any tool's modules. They may overlap.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        shuffles:
          default: 500
          description: Permutations of the gene names, for the normalised scores.
          format: int64
          maximum: 100000
          minimum: 0
          type: integer
        universe:
          description: "With modules: all genes that were analysed. By default, those in the modules."
          items:
            type: string
          minItems: 1
          type: array
      required:
        - known
      type: object
    Factor:
      additionalProperties: false
      properties:
        factor:
          description: Numbered from 1, strongest first.
          examples:
            - 1
          format: int64
          type: integer
        layer:
          examples:
            - mrna
          type: string
        strength:
          description: The mean square of its scores, which is near the number of layers that share it.
          examples:
            - 2.4
          type:
            - number
            - "null"
        variance_explained:
          description: The share of this layer's clipped and weighted variance, from 0 to 1.
          examples:
            - 0.12
          type:
            - number
            - "null"
      required:
        - factor
        - layer
        - strength
        - variance_explained
      type: object
    FactorLoading:
      additionalProperties: false
      properties:
        factor:
          examples:
            - 1
          format: int64
          type: integer
        feature:
          examples:
            - ESR1
          type: string
        layer:
          examples:
            - mrna
          type: string
        loading:
          description: The correlation of the clipped feature with the factor's scores.
          examples:
            - -0.87
          type:
            - number
            - "null"
        rank:
          description: Within its factor and layer, from 1.
          examples:
            - 1
          format: int64
          type: integer
        source_ids:
          description: The ids that were translated to the feature, or null.
          examples:
            - - ENSG00000091831
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - factor
        - layer
        - feature
        - rank
        - loading
        - source_ids
      type: object
    Gene:
      additionalProperties: false
      properties:
        alternatives:
          description: The next two modules. In TSV, module:membership.
          items:
            $ref: "#/components/schemas/Alternative"
          type: array
        center:
          description: The center of its module.
          examples:
            - COL6A1
          type:
            - string
            - "null"
        connectivity:
          description: The sum of the weights of its edges in the network, both ways.
          examples:
            - 3.2
          type:
            - number
            - "null"
        gene:
          examples:
            - COL6A2
          type: string
        kme:
          description: Its correlation with the module's eigengene, averaged over the layers that score the module.
          examples:
            - 0.91
          type:
            - number
            - "null"
        layers:
          description: The layers that measure it.
          examples:
            - - mrna
              - protein
          items:
            type: string
          type: array
        membership:
          description: Of its module, before balancing. Null without a module.
          examples:
            - 0.82
          type:
            - number
            - "null"
        module:
          examples:
            - 1
          type:
            - integer
            - "null"
        rank:
          description: Its place in the module by kme, or by its absolute value where opposite genes share a module.
          examples:
            - 1
          type:
            - integer
            - "null"
        role:
          description: An outlier resembles no module. An unassigned gene's module was too small, or noise.
          enum:
            - center
            - member
            - outlier
            - unassigned
          type: string
        source_ids:
          description: The ids that were translated to it, or null.
          examples:
            - - ENSG00000142173
          items:
            type: string
          type:
            - array
            - "null"
      required:
        - gene
        - module
        - center
        - membership
        - role
        - layers
        - alternatives
        - source_ids
        - kme
        - rank
        - connectivity
      type: object
    GeneCount:
      additionalProperties: false
      properties:
        gene:
          examples:
            - FLT3
          type: string
        samples:
          examples:
            - 52
          format: int64
          type: integer
      required:
        - gene
        - samples
      type: object
    GeneSurvival:
      additionalProperties: false
      properties:
        gene:
          examples:
            - COL6A2
          type: string
        layer:
          examples:
            - mrna
          type: string
        log10_p:
          examples:
            - -1.52
          type:
            - number
            - "null"
        module:
          examples:
            - 1
          format: int64
          type: integer
        p_value:
          description: The χ² approximation.
          examples:
            - 0.03
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg within the layer.
          examples:
            - 0.4
          type:
            - number
            - "null"
        reason:
          description: Why the test could not be made.
          type:
            - string
            - "null"
      required:
        - gene
        - module
        - layer
        - p_value
        - log10_p
        - q_value
        - reason
      type: object
    Group:
      additionalProperties: false
      properties:
        curve:
          description: One point for each distinct time.
          items:
            $ref: "#/components/schemas/CurvePoint"
          type: array
        events:
          examples:
            - 12
          format: int64
          type: integer
        median:
          description: Null if the curve stays above one half. Likewise its limits.
          examples:
            - 16
          type:
            - number
            - "null"
        median_lower:
          examples:
            - 11
          type:
            - number
            - "null"
        median_upper:
          type:
            - number
            - "null"
        name:
          description: A subtype's number, "low", "high", or the caller's label.
          examples:
            - "1"
          type: string
        patients:
          examples:
            - 20
          format: int64
          type: integer
        samples:
          items:
            type: string
          type: array
      required:
        - name
        - patients
        - events
        - median
        - median_lower
        - median_upper
        - samples
        - curve
      type: object
    HOPESRequest:
      additionalProperties: false
      properties:
        adjust_for:
          description: The clinical columns that differential adjusts for, such as a batch, or the patient in a paired study.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        alpha:
          default: 0.5
          description: The weight of first-order paths.
          format: double
          maximum: 100
          minimum: 0
          type: number
        beta:
          default: 0.25
          description: The weight of second-order paths.
          format: double
          maximum: 100
          minimum: 0
          type: number
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        clusters:
          description: The number of subtypes. By default the largest evidence chooses it, from 2 to 10.
          format: int64
          maximum: 50
          minimum: 2
          type: integer
        compare:
          default: []
          description: Clinical columns to compare the subtypes with.
          items:
            type: string
          maxItems: 200
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        features_per_layer:
          default: 15
          description: Markers to find in each layer.
          format: int64
          maximum: 500
          minimum: 0
          type: integer
        gene_sets:
          default: []
          description: "The ids of libraries to test for enrichment: gene sets or regulatory tables."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        kernel_width:
          default: 0.5
          description: μ. Below 0.3, one outlying patient would wreck the clusters.
          format: double
          maximum: 100
          minimum: 0.3
          type: number
        layers:
          items:
            $ref: "#/components/schemas/SubtypeLayer"
          minItems: 1
          type: array
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        mutations:
          description: The id of a mutations dataset, to test its genes.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        neighbors:
          description: K. By default 20, or a third of the patients if that is fewer.
          format: int64
          maximum: 1000
          minimum: 2
          type: integer
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        resamples:
          default: 100
          description: The 80% subsets behind the consensus. With 0, the patients are clustered once.
          format: int64
          maximum: 10000
          minimum: 0
          type: integer
        sample_mode:
          default: shared
          description: Use the patients who are in every layer, or all of them.
          enum:
            - shared
            - all
          type: string
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
      required:
        - layers
      type: object
    Health:
      additionalProperties: false
      properties:
        status:
          enum:
            - ok
          type: string
      required:
        - status
      type: object
    Input:
      additionalProperties: false
      properties:
        id:
          format: uuid
          type: string
        kind:
          enum:
            - matrix
            - interactions
            - gene-sets
            - clinical
            - mutations
            - ontology
            - id-map
            - clam
            - hopes
            - snf
            - joint
            - clam-sweep
            - evaluation
            - preservation
            - classify
            - profile
            - quality
          type: string
        name:
          examples:
            - mrna
          type: string
        sha256:
          description: Of the file as it was uploaded. Empty for a job.
          type: string
      required:
        - id
        - kind
        - name
        - sha256
      type: object
    Job:
      additionalProperties: false
      properties:
        created_at:
          format: date-time
          type: string
        error:
          anyOf:
            - $ref: "#/components/schemas/Problem"
            - type: "null"
          description: Null unless it failed.
        finished_at:
          format: date-time
          type:
            - string
            - "null"
        id:
          format: uuid
          type: string
        inputs:
          description: The datasets that it read, and then the jobs that it builds on.
          items:
            $ref: "#/components/schemas/Input"
          type: array
        kind:
          enum:
            - clam
            - hopes
            - snf
            - joint
            - clam-sweep
            - evaluation
            - preservation
            - classify
            - profile
            - quality
          type: string
        links:
          additionalProperties:
            type: string
          description: The path of each result, by name.
          type: object
        memory_bytes:
          description: The memory set aside for it.
          examples:
            - 150000000
          format: int64
          type: integer
        name:
          examples:
            - clam
          type: string
        notes:
          items:
            $ref: "#/components/schemas/Note"
          type: array
        progress:
          $ref: "#/components/schemas/Progress"
        request:
          anyOf:
            - $ref: "#/components/schemas/CLAMRequest"
            - $ref: "#/components/schemas/HOPESRequest"
            - $ref: "#/components/schemas/SNFRequest"
            - $ref: "#/components/schemas/JointRequest"
            - $ref: "#/components/schemas/SweepRequest"
            - $ref: "#/components/schemas/EvaluationRequest"
            - $ref: "#/components/schemas/PreservationRequest"
            - $ref: "#/components/schemas/ClassifyRequest"
            - $ref: "#/components/schemas/ProfileRequest"
            - $ref: "#/components/schemas/QualityRequest"
          description: With every default filled in. Posting it again gives the same results.
        started_at:
          format: date-time
          type:
            - string
            - "null"
        state:
          enum:
            - queued
            - running
            - succeeded
            - failed
            - canceled
          type: string
        summary:
          anyOf:
            - $ref: "#/components/schemas/JobSummary"
            - type: "null"
          description: Null until it has succeeded.
        timings:
          additionalProperties:
            format: double
            type: number
          description: Seconds by stage.
          type: object
        version:
          description: Of the Nacre that ran it.
          examples:
            - 0.1.0
          type: string
      required:
        - id
        - kind
        - name
        - state
        - progress
        - request
        - inputs
        - version
        - memory_bytes
        - summary
        - notes
        - timings
        - created_at
        - started_at
        - finished_at
        - error
        - links
      type: object
    JobSummary:
      additionalProperties: false
      properties:
        duplicates:
          examples:
            - 0
          format: int64
          type: integer
        enrichment_strata:
          description: The groups of genes that the same layers measure, within which enrichment was tested.
          format: int64
          type: integer
        genes:
          description: The genes analysed.
          examples:
            - 12546
          format: int64
          type: integer
        groups:
          examples:
            - - Basal
              - Her2
              - LumA
          items:
            type: string
          type: array
        layers:
          description: Each layer as it was analysed.
          items:
            $ref: "#/components/schemas/LayerSummary"
          type: array
        log10_p:
          type:
            - number
            - "null"
        modules:
          examples:
            - 84
          format: int64
          type: integer
        moved_by_priors:
          description: The genes whose module would be another, or none, without the priors.
          format: int64
          type: integer
        noise_modules:
          description: The modules dissolved as noise. Absent if that test was not made.
          format: int64
          type: integer
        outliers:
          examples:
            - 2
          format: int64
          type: integer
        overall:
          description: The overall score against the first library.
          type:
            - number
            - "null"
        p_permutation:
          type:
            - number
            - "null"
        p_value:
          description: Of the log-rank test between subtypes. Null without survival data.
          type:
            - number
            - "null"
        pac:
          description: The share of pairs with a consensus between 0.1 and 0.9. Null without resamples.
          examples:
            - 0.04
          type:
            - number
            - "null"
        patients:
          examples:
            - 150
          format: int64
          type: integer
        preserved:
          description: Those with a z_summary over 2 in some layer.
          examples:
            - 48
          format: int64
          type: integer
        prior_digests:
          description: They identify the gene sets of each prior, in whatever file.
          items:
            type: string
          type: array
        scales:
          description: How each layer was compared with the job's.
          items:
            $ref: "#/components/schemas/LayerScale"
          type: array
        silhouette:
          description: The mean over patients.
          examples:
            - 0.2
          type:
            - number
            - "null"
        sizes:
          description: The patients in subtype 1, 2, ….
          examples:
            - - 70
              - 50
              - 30
          items:
            format: int64
            type: integer
          type: array
        sparse:
          examples:
            - 0
          format: int64
          type: integer
        stable_terms:
          description: The terms enriched at every k. Only with gene_sets.
          format: int64
          type: integer
        strong:
          description: Those with one over 10.
          examples:
            - 42
          format: int64
          type: integer
        structure_p:
          description: The p-value of there being any clusters. Above 0.05 the data show no distinct subtypes. Null if it was not tested.
          examples:
            - 0.025
          type:
            - number
            - "null"
        subtypes:
          examples:
            - 3
          format: int64
          type: integer
        tested:
          description: Those with a z_summary in some layer.
          examples:
            - 49
          format: int64
          type: integer
        unassigned:
          description: Genes in no module, outliers included.
          examples:
            - 512
          format: int64
          type: integer
      type: object
    JointRequest:
      additionalProperties: false
      properties:
        adjust_for:
          description: The clinical columns that differential adjusts for, such as a batch, or the patient in a paired study.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        clusters:
          description: The number of subtypes. By default the largest evidence chooses it, from 2 to 10.
          format: int64
          maximum: 50
          minimum: 2
          type: integer
        compare:
          default: []
          description: Clinical columns to compare the subtypes with.
          items:
            type: string
          maxItems: 200
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        features_per_layer:
          default: 15
          description: Markers to find in each layer.
          format: int64
          maximum: 500
          minimum: 0
          type: integer
        gene_sets:
          default: []
          description: "The ids of libraries to test for enrichment: gene sets or regulatory tables."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        kernel_width:
          default: 0.5
          description: μ. Below 0.3, one outlying patient would wreck the clusters.
          format: double
          maximum: 100
          minimum: 0.3
          type: number
        layers:
          items:
            $ref: "#/components/schemas/SubtypeLayer"
          minItems: 1
          type: array
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        mutations:
          description: The id of a mutations dataset, to test its genes.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        neighbors:
          description: K. By default 20, or a third of the patients if that is fewer.
          format: int64
          maximum: 1000
          minimum: 2
          type: integer
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        resamples:
          default: 100
          description: The 80% subsets behind the consensus. With 0, the patients are clustered once.
          format: int64
          maximum: 10000
          minimum: 0
          type: integer
        sample_mode:
          default: shared
          description: Use the patients who are in every layer, or all of them.
          enum:
            - shared
            - all
          type: string
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
      required:
        - layers
      type: object
    Layer:
      additionalProperties: false
      properties:
        batch:
          description: A clinical column, whose effects are removed by ComBat.
          type: string
        dataset:
          description: The id of a matrix, or of mutations.
          type: string
        duplicates:
          default: mean
          description: How rows with the same id are merged.
          enum:
            - mean
            - max
          type: string
        impute:
          default: knn
          description: How gaps are filled.
          enum:
            - knn
            - mean
            - min
            - zero
          type: string
        max_missing:
          default: 0.2
          description: Features with a larger share of gaps are dropped.
          format: double
          maximum: 1
          minimum: 0
          type: number
        name:
          description: By default the dataset's, made unique.
          examples:
            - mrna
          maxLength: 220
          type: string
        normalize:
          default: auto
          description: median subtracts each sample's median offset from the features' means. auto does so for intensities, and wherever the offsets are large.
          enum:
            - auto
            - median
            - none
          type: string
        protect:
          description: "With batch: clinical columns whose effects must stay."
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        top_features:
          description: Keep only so many, by variance. By default, all.
          format: int64
          maximum: 100000000
          minimum: 2
          type: integer
        transform:
          default: auto
          description: "auto leaves a layer alone unless it is linear: its 99.9th percentile is over 100, and at most 5% of it is negative. It then takes log2 for intensities, and else log_cpm."
          enum:
            - auto
            - none
            - log2
            - log_cpm
          type: string
        zeros:
          default: auto
          description: "auto takes them as missing among intensities: a linear layer whose positive values have a 1st percentile of at least 50."
          enum:
            - auto
            - missing
            - value
          type: string
      required:
        - dataset
      type: object
    LayerAgreement:
      additionalProperties: false
      properties:
        layer:
          examples:
            - mrna
          type: string
        other:
          examples:
            - protein
          type: string
        p_value:
          description: Against shuffled patients. It cannot go below 0.001.
          examples:
            - 0.001
          type:
            - number
            - "null"
        patients:
          description: Those who have both layers.
          examples:
            - 150
          format: int64
          type: integer
        rv:
          description: The RV coefficient, from 0 to 1. Null under 4 patients.
          examples:
            - 0.45
          type:
            - number
            - "null"
        tested:
          description: "Those of them that were used: a seeded subset, in a large cohort."
          examples:
            - 150
          format: int64
          type: integer
      required:
        - layer
        - other
        - patients
        - tested
        - rv
        - p_value
      type: object
    LayerCluster:
      additionalProperties: false
      properties:
        cluster:
          examples:
            - 2
          format: int64
          type: integer
        layer:
          examples:
            - mrna
          type: string
      required:
        - layer
        - cluster
      type: object
    LayerScale:
      additionalProperties: false
      properties:
        distance:
          description: On that scale, the new patients' median distance to their nearest in the job, over that of the job's own.
          examples:
            - 0.95
          type:
            - number
            - "null"
        features:
          description: Those that both cohorts have.
          examples:
            - 416
          format: int64
          type: integer
        layer:
          examples:
            - mrna
          type: string
        scale:
          description: Whose means and deviations were used.
          enum:
            - job
            - cohort
          type: string
      required:
        - layer
        - scale
        - features
        - distance
      type: object
    LayerSummary:
      additionalProperties: false
      properties:
        absent_samples:
          description: Those that have a column, but next to no values.
          items:
            type: string
          type: array
        batch:
          description: The column whose effects were removed.
          type: string
        description:
          description: The choices, in words.
          examples:
            - Values were taken to be fractions, and were not transformed.
          type: string
        features:
          examples:
            - 12480
          format: int64
          type: integer
        name:
          examples:
            - mrna
          type: string
        normalize:
          default: none
          enum:
            - median
            - none
          type: string
        protect:
          description: The columns whose effects were kept.
          items:
            type: string
          type: array
        samples:
          examples:
            - 150
          format: int64
          type: integer
        scale:
          description: What its values were taken to be.
          enum:
            - counts
            - intensities
            - fractions
            - calls
            - continuous
            - ambiguous
          type: string
        transform:
          description: The one applied.
          enum:
            - none
            - log2
            - log_cpm
          type: string
        zeros:
          default: value
          enum:
            - missing
            - value
          type: string
      required:
        - name
        - transform
        - features
        - samples
      type: object
    Limits:
      additionalProperties: false
      properties:
        concurrent_analyses:
          description: Direct analyses, and checks of new jobs. Likewise.
          format: int64
          type: integer
        concurrent_uploads:
          description: A few more are taken from workspaces that have none.
          format: int64
          type: integer
        features:
          description: In a matrix.
          format: int64
          type: integer
        job_memory_bytes:
          description: For the jobs and the large requests of one process together.
          format: int64
          type: integer
        job_seconds:
          description: The time that one job may run.
          format: double
          type: number
        json_body_bytes:
          format: int64
          type: integer
        layers:
          description: In a job.
          format: int64
          type: integer
        line_bytes:
          description: One line of a file.
          format: int64
          type: integer
        queued_jobs:
          description: In a workspace.
          format: int64
          type: integer
        samples:
          description: In a matrix.
          format: int64
          type: integer
        storage_bytes:
          description: In a workspace.
          format: int64
          type: integer
        upload_bytes:
          description: One upload, after decompression.
          format: int64
          type: integer
        workbook_bytes:
          description: A workbook, unzipped.
          format: int64
          type: integer
      required:
        - upload_bytes
        - workbook_bytes
        - line_bytes
        - json_body_bytes
        - features
        - samples
        - layers
        - job_memory_bytes
        - job_seconds
        - storage_bytes
        - queued_jobs
        - concurrent_uploads
        - concurrent_analyses
      type: object
    ListDataset:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Dataset"
          type: array
        next_cursor:
          description: Null on the last page.
          type:
            - string
            - "null"
      required:
        - items
        - next_cursor
      type: object
    ListJob:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Job"
          type: array
        next_cursor:
          description: Null on the last page.
          type:
            - string
            - "null"
      required:
        - items
        - next_cursor
      type: object
    Marker:
      additionalProperties: false
      properties:
        feature:
          examples:
            - ESR1
          type: string
        layer:
          examples:
            - mrna
          type: string
        rank:
          description: Within its layer, from 1.
          examples:
            - 1
          format: int64
          type: integer
        score:
          description: Its largest absolute lasso coefficient.
          examples:
            - 0.028
          type:
            - number
            - "null"
        source_ids:
          description: The ids that were translated to the feature, or null.
          examples:
            - - ENSG00000091831
          items:
            type: string
          type:
            - array
            - "null"
        subtype_means:
          description: Its mean z-score in subtype 1, 2, …. Null where the layer has none of a subtype.
          items:
            type:
              - number
              - "null"
          type: array
      required:
        - layer
        - feature
        - rank
        - score
        - subtype_means
        - source_ids
      type: object
    Matrix:
      additionalProperties: false
      properties:
        features:
          description: The rows, if they are features.
          items:
            type: string
          type: array
        layers:
          description: The layer of each feature.
          items:
            type: string
          type: array
        rows:
          description: The rows, if they are one page of the samples.
          items:
            type: string
          type: array
        samples:
          description: The columns. They name the rows too, unless features or rows does.
          items:
            type: string
          type: array
        values:
          description: Row by row, to about 7 digits.
          items:
            items:
              type:
                - number
                - "null"
            type: array
          type: array
      required:
        - values
        - samples
      type: object
    Member:
      additionalProperties: false
      properties:
        sample:
          examples:
            - TCGA-A1-A0SK
          type: string
        subtype:
          examples:
            - Basal
          type: string
      required:
        - sample
        - subtype
      type: object
    Module:
      additionalProperties: false
      properties:
        center:
          description: The gene at the module's density peak.
          examples:
            - COL6A1
          type: string
        genes:
          description: By falling membership.
          examples:
            - - COL6A1
              - COL6A2
          items:
            type: string
          type: array
        hubs:
          description: Its ten leading genes by kme.
          examples:
            - - COL6A2
              - COL6A1
          items:
            type: string
          type:
            - array
            - "null"
        module:
          description: Numbered from 1, largest first.
          examples:
            - 1
          format: int64
          type: integer
        size:
          examples:
            - 2
          format: int64
          type: integer
        variance_explained:
          description: The share of its genes' variance that its eigengenes hold.
          examples:
            - 0.55
          type:
            - number
            - "null"
      required:
        - module
        - center
        - size
        - genes
        - hubs
        - variance_explained
      type: object
    ModuleLayer:
      additionalProperties: false
      properties:
        batch:
          description: A clinical column, whose effects are removed by ComBat.
          type: string
        dataset:
          description: The id of a matrix, or of mutations.
          type: string
        duplicates:
          default: mean
          description: How rows with the same id are merged.
          enum:
            - mean
            - max
          type: string
        feature_genes:
          description: Likewise.
          type: string
        impute:
          default: knn
          description: How gaps are filled.
          enum:
            - knn
            - mean
            - min
            - zero
          type: string
        max_missing:
          default: 0.2
          description: Features with a larger share of gaps are dropped.
          format: double
          maximum: 1
          minimum: 0
          type: number
        name:
          description: By default the dataset's, made unique.
          examples:
            - mrna
          maxLength: 220
          type: string
        normalize:
          default: auto
          description: median subtracts each sample's median offset from the features' means. auto does so for intensities, and wherever the offsets are large.
          enum:
            - auto
            - median
            - none
          type: string
        protect:
          description: "With batch: clinical columns whose effects must stay."
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        standardize:
          default: true
          description: "Only for subtypes: it has no part in CLAM."
          type: boolean
        top_features:
          description: Keep only so many, by variance. By default, all.
          format: int64
          maximum: 100000000
          minimum: 2
          type: integer
        transform:
          default: auto
          description: "auto leaves a layer alone unless it is linear: its 99.9th percentile is over 100, and at most 5% of it is negative. It then takes log2 for intensities, and else log_cpm."
          enum:
            - auto
            - none
            - log2
            - log_cpm
          type: string
        zeros:
          default: auto
          description: "auto takes them as missing among intensities: a linear layer whose positive values have a 1st percentile of at least 50."
          enum:
            - auto
            - missing
            - value
          type: string
      required:
        - dataset
      type: object
    ModuleScore:
      additionalProperties: false
      properties:
        dispersion:
          description: Their standard deviation. Low means tightly co-expressed.
          examples:
            - 0.6
          type:
            - number
            - "null"
        eigengene:
          description: The first principal component, with unit variance.
          examples:
            - -0.4
          type:
            - number
            - "null"
        layer:
          examples:
            - mrna
          type: string
        mean:
          description: The mean z-score, with opposed genes negated.
          examples:
            - -0.3
          type:
            - number
            - "null"
        module:
          examples:
            - 1
          format: int64
          type: integer
        sample:
          examples:
            - TCGA-A6-3807
          type: string
      required:
        - module
        - layer
        - sample
        - eigengene
        - mean
        - dispersion
      type: object
    ModuleTrait:
      additionalProperties: false
      properties:
        correlation:
          description: Pearson's.
          examples:
            - 0.62
          type:
            - number
            - "null"
        layer:
          examples:
            - mrna
          type: string
        level:
          description: Null for a number.
          type:
            - string
            - "null"
        module:
          examples:
            - 1
          format: int64
          type: integer
        p_value:
          description: Two-sided, by Student's t. Null where under three patients have the level, or lack it.
          examples:
            - 0.00002
          type:
            - number
            - "null"
        patients:
          description: Those of the layer who have a value of the trait.
          examples:
            - 132
          format: int64
          type: integer
        q_value:
          description: Benjamini–Hochberg over all modules and traits of the layer.
          examples:
            - 0.001
          type:
            - number
            - "null"
        trait:
          description: A clinical column, subtype, or a mutated gene.
          examples:
            - weight
          type: string
      required:
        - module
        - layer
        - trait
        - level
        - correlation
        - patients
        - p_value
        - q_value
      type: object
    Mutation:
      additionalProperties: false
      properties:
        descriptive:
          description: These mutations were also a layer that made the groups. The p-values then only rank.
          type: boolean
        gene:
          examples:
            - TP53
          type: string
        log10_p:
          examples:
            - -17
          type:
            - number
            - "null"
        mutated:
          examples:
            - 55
          format: int64
          type: integer
        odds_ratio:
          description: The conditional maximum-likelihood estimate. Null where it is infinite or undefined.
          examples:
            - 14.1
          type:
            - number
            - "null"
        others:
          description: The sequenced patients of all other subtypes.
          examples:
            - 270
          format: int64
          type: integer
        others_mutated:
          examples:
            - 70
          format: int64
          type: integer
        p_value:
          description: Of Fisher's exact test, two-sided.
          examples:
            - 1e-17
          type:
            - number
            - "null"
        patients:
          description: Those of the subtype who were sequenced.
          examples:
            - 66
          format: int64
          type: integer
        q_value:
          description: Benjamini–Hochberg within the subtype.
          examples:
            - 5e-15
          type:
            - number
            - "null"
        subtype:
          description: A subtype's number, or a group's name.
          examples:
            - "1"
          type: string
      required:
        - subtype
        - gene
        - mutated
        - patients
        - others_mutated
        - others
        - odds_ratio
        - p_value
        - log10_p
        - q_value
        - descriptive
      type: object
    MutationCall:
      additionalProperties: false
      properties:
        effect:
          description: The most severe.
          enum:
            - truncating
            - splice
            - in_frame
            - missense
            - other
          type: string
        gene:
          examples:
            - TP53
          type: string
        sample:
          examples:
            - TCGA-A1-A0SK
          type: string
        subtype:
          examples:
            - "1"
          type: string
      required:
        - sample
        - subtype
        - gene
        - effect
      type: object
    NewLayer:
      additionalProperties: false
      properties:
        dataset:
          description: The id of a matrix. It needs 20 of the job's features, or half of a smaller layer's.
          type: string
        name:
          description: The layer's name in the job.
          examples:
            - mrna
          type: string
      required:
        - name
        - dataset
      type: object
    Note:
      additionalProperties: false
      properties:
        code:
          description: A stable name for this kind of note.
          examples:
            - constant_features
          type: string
        count:
          description: How many ids or values it concerns.
          examples:
            - 2
          format: int64
          type: integer
        examples:
          description: The first few ids concerned, or all of them where samples were left out.
          items:
            type: string
          type: array
        message:
          examples:
            - "Layer \"mrna\": features with one value throughout were dropped."
          type: string
      required:
        - code
        - message
        - count
        - examples
      type: object
    PairwiseTest:
      additionalProperties: false
      properties:
        chi_square:
          examples:
            - 2.1
          type:
            - number
            - "null"
        first:
          examples:
            - "1"
          type: string
        log10_p:
          examples:
            - -0.82
          type:
            - number
            - "null"
        p_permutation:
          examples:
            - 0.16
          type:
            - number
            - "null"
        p_value:
          examples:
            - 0.15
          type:
            - number
            - "null"
        q_value:
          description: Benjamini–Hochberg on p_permutation, over the pairs.
          examples:
            - 0.16
          type:
            - number
            - "null"
        reason:
          description: Why the test could not be made.
          type:
            - string
            - "null"
        second:
          examples:
            - "2"
          type: string
      required:
        - first
        - second
        - chi_square
        - p_value
        - log10_p
        - p_permutation
        - q_value
        - reason
      type: object
    Partition:
      additionalProperties: false
      properties:
        clusters:
          examples:
            - 3
          format: int64
          type: integer
        sample:
          examples:
            - TCGA-A6-3807
          type: string
        subtype:
          description: Numbered from 1, largest first.
          examples:
            - 1
          format: int64
          type: integer
      required:
        - clusters
        - sample
        - subtype
      type: object
    Pathway:
      additionalProperties: false
      properties:
        description:
          type: string
        descriptive:
          description: As in differential.
          type: boolean
        direction:
          enum:
            - up
            - down
          type: string
        genes:
          description: "The leading ones: up to ten whose t lies furthest in that direction."
          examples:
            - - CDC20
              - MCM5
          items:
            type: string
          type: array
        layer:
          examples:
            - mrna
          type: string
        library:
          description: The name of the gene-sets dataset.
          examples:
            - hallmark
          type: string
        library_id:
          format: uuid
          type: string
        log10_p:
          examples:
            - -11.7
          type:
            - number
            - "null"
        p_value:
          description: Of limma's cameraPR, two-sided.
          examples:
            - 2e-12
          type:
            - number
            - "null"
        q_value:
          description: The larger of rank_q and score_q, or 1 if the two tests disagree on the direction.
          examples:
            - 1e-10
          type:
            - number
            - "null"
        rank_q:
          description: "Benjamini–Hochberg of p_value within the subtype, the layer and the library: limma's FDR. Alone, it finds sets even between random groups."
          examples:
            - 1e-10
          type:
            - number
            - "null"
        score_p:
          description: The t-test of the set's summed genes, which holds however correlated they are. Given where rank_q ≤ 0.05.
          examples:
            - 3e-20
          type:
            - number
            - "null"
        score_q:
          description: Benjamini–Hochberg in the same family, with 1 for the sets that have no score_p.
          examples:
            - 1e-18
          type:
            - number
            - "null"
        set_size:
          description: Among the layer's features.
          examples:
            - 190
          format: int64
          type: integer
        subtype:
          description: A subtype's number, or a group's name.
          examples:
            - "1"
          type: string
        term:
          examples:
            - HALLMARK_E2F_TARGETS
          type: string
      required:
        - subtype
        - layer
        - library
        - library_id
        - term
        - description
        - set_size
        - direction
        - p_value
        - log10_p
        - q_value
        - rank_q
        - score_p
        - score_q
        - descriptive
        - genes
      type: object
    Patient:
      additionalProperties: false
      properties:
        layer_clusters:
          description: Its cluster in each of those layers alone. In TSV, layer:cluster.
          items:
            $ref: "#/components/schemas/LayerCluster"
          type: array
        layers:
          description: The layers that measure it.
          examples:
            - - mrna
              - protein
          items:
            type: string
          type: array
        pc1:
          description: The first principal component of the fused similarity, or the first joint factor.
          examples:
            - 0.04
          type:
            - number
            - "null"
        pc2:
          examples:
            - -0.01
          type:
            - number
            - "null"
        pc3:
          examples:
            - 0.02
          type:
            - number
            - "null"
        sample:
          examples:
            - TCGA-A6-3807
          type: string
        silhouette:
          examples:
            - 0.21
          type:
            - number
            - "null"
        stability:
          description: Mean consensus with the rest of its subtype. Null without resamples, or if it is alone.
          examples:
            - 0.97
          type:
            - number
            - "null"
        subtype:
          description: Numbered from 1, largest first.
          examples:
            - 1
          format: int64
          type: integer
      required:
        - sample
        - subtype
        - stability
        - silhouette
        - pc1
        - pc2
        - pc3
        - layers
        - layer_clusters
      type: object
    Prediction:
      additionalProperties: false
      properties:
        confidence:
          description: The share of the votes that its subtype got.
          examples:
            - 0.9
          type:
            - number
            - "null"
        layers:
          description: The layers that voted.
          examples:
            - - mrna
              - protein
          items:
            type: string
          type: array
        sample:
          examples:
            - TCGA-A6-3807
          type: string
        subtype:
          examples:
            - 2
          format: int64
          type: integer
        typical:
          description: False if, in some layer, it is unlike any of the job's patients.
          type:
            - boolean
            - "null"
        votes:
          description: The share of its neighbours' weight in subtype 1, 2, ….
          items:
            type:
              - number
              - "null"
          type: array
      required:
        - sample
        - subtype
        - votes
        - layers
        - confidence
        - typical
      type: object
    Preservation:
      additionalProperties: false
      properties:
        connectivity:
          description: The correlation of their kme between the cohorts.
          examples:
            - 0.8
          type:
            - number
            - "null"
        density:
          description: Their mean correlation, with each signed as in the first cohort.
          examples:
            - 0.41
          type:
            - number
            - "null"
        genes:
          description: Those of the module that the layer has.
          examples:
            - 88
          format: int64
          type: integer
        layer:
          examples:
            - mrna
          type: string
        module:
          examples:
            - 1
          format: int64
          type: integer
        z_connectivity:
          examples:
            - 7.5
          type:
            - number
            - "null"
        z_density:
          description: In standard deviations above random genes.
          examples:
            - 31
          type:
            - number
            - "null"
        z_summary:
          description: The mean of the two. Under 2 is no evidence, and over 10 is strong.
          examples:
            - 19.25
          type:
            - number
            - "null"
      required:
        - module
        - layer
        - genes
        - density
        - connectivity
        - z_density
        - z_connectivity
        - z_summary
      type: object
    PreservationRequest:
      additionalProperties: false
      properties:
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        job:
          description: The id of a CLAM job that has succeeded.
          type: string
        layers:
          items:
            $ref: "#/components/schemas/ModuleLayer"
          minItems: 1
          type: array
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        mutations:
          description: The id of a table of mutations. Its 50 most often mutated genes become traits.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        random_sets:
          default: 200
          description: The random gene sets behind each p_random.
          format: int64
          maximum: 100000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
        subtypes:
          description: The id of a subtype or classify job. Its subtypes become the trait subtype.
          type: string
        traits:
          default: []
          description: The clinical columns to correlate each module with.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
      required:
        - job
        - layers
      type: object
    Problem:
      additionalProperties: false
      properties:
        code:
          description: A stable name for this kind of problem.
          enum:
            - bad_request
            - conflict
            - internal
            - interrupted
            - invalid_file
            - invalid_request
            - job_failed
            - job_pending
            - limit_exceeded
            - method_not_allowed
            - not_found
            - queue_full
            - storage_full
            - timeout
            - unauthorized
            - unavailable
            - unmatched_ids
            - unusable_data
          examples:
            - invalid_file
          type: string
        detail:
          description: The cause, its place and the fix.
          examples:
            - "Line 7, column 3: \"high\" is not a number."
          type: string
        error:
          $ref: "#/components/schemas/Problem"
          description: With job_failed, the job's own error.
        status:
          examples:
            - 422
          format: int64
          type: integer
        title:
          examples:
            - Unprocessable Entity
          type: string
        type:
          examples:
            - about:blank
          type: string
      required:
        - type
        - title
        - status
        - code
        - detail
      type: object
    ProfileRequest:
      additionalProperties: false
      properties:
        adjust_for:
          description: The clinical columns that differential adjusts for, such as a batch, or the patient in a paired study.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        compare:
          default: []
          description: Clinical columns to compare the subtypes with.
          items:
            type: string
          maxItems: 200
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        gene_sets:
          default: []
          description: "The ids of libraries to test for enrichment: gene sets or regulatory tables."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        group_by:
          description: The clinical column whose values are the groups.
          examples:
            - pam50
          type: string
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        job:
          description: The id of a subtype or classify job, whose subtypes are the groups. Give this or group_by.
          type: string
        layers:
          default: []
          description: The patients are their samples that have a group. Without layers, all who have one.
          items:
            $ref: "#/components/schemas/Layer"
          type: array
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        mutations:
          description: The id of a mutations dataset, to test its genes.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
      type: object
    Progress:
      additionalProperties: false
      properties:
        fraction:
          description: Of the whole job, from 0 to 1.
          examples:
            - 0.4
          format: double
          type: number
        stage:
          examples:
            - neighbors
          type: string
      required:
        - stage
        - fraction
      type: object
    QualityRequest:
      additionalProperties: false
      properties:
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: The ids of clinical tables, for the columns that the request names.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        compare:
          default: []
          description: Clinical columns to look for in the principal components. By default, the first 40 that vary and are not ids.
          items:
            type: string
          maxItems: 200
          type: array
          uniqueItems: true
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        layers:
          items:
            $ref: "#/components/schemas/SubtypeLayer"
          minItems: 1
          type: array
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
      required:
        - layers
      type: object
    SNFRequest:
      additionalProperties: false
      properties:
        adjust_for:
          description: The clinical columns that differential adjusts for, such as a batch, or the patient in a paired study.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        clusters:
          description: The number of subtypes. By default the largest evidence chooses it, from 2 to 10.
          format: int64
          maximum: 50
          minimum: 2
          type: integer
        compare:
          default: []
          description: Clinical columns to compare the subtypes with.
          items:
            type: string
          maxItems: 200
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        features_per_layer:
          default: 15
          description: Markers to find in each layer.
          format: int64
          maximum: 500
          minimum: 0
          type: integer
        gene_sets:
          default: []
          description: "The ids of libraries to test for enrichment: gene sets or regulatory tables."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        iterations:
          default: 20
          format: int64
          maximum: 1000
          minimum: 1
          type: integer
        kernel_width:
          default: 0.5
          description: μ. Below 0.3, one outlying patient would wreck the clusters.
          format: double
          maximum: 100
          minimum: 0.3
          type: number
        layers:
          items:
            $ref: "#/components/schemas/SubtypeLayer"
          minItems: 1
          type: array
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        mutations:
          description: The id of a mutations dataset, to test its genes.
          type: string
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        neighbors:
          description: K. By default 20, or a third of the patients if that is fewer.
          format: int64
          maximum: 1000
          minimum: 2
          type: integer
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        resamples:
          default: 100
          description: The 80% subsets behind the consensus. With 0, the patients are clustered once.
          format: int64
          maximum: 10000
          minimum: 0
          type: integer
        sample_mode:
          default: shared
          description: Use the patients who are in every layer, or all of them.
          enum:
            - shared
            - all
          type: string
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
      required:
        - layers
      type: object
    SampleQuality:
      additionalProperties: false
      properties:
        flags:
          items:
            enum:
              - outlier
              - duplicate
              - sparse
            type: string
          type: array
        layer:
          examples:
            - mrna
          type: string
        level:
          description: The sample's value in that column.
          examples:
            - "3"
          type:
            - string
            - "null"
        median_correlation:
          description: With the other samples.
          examples:
            - 0.93
          type:
            - number
            - "null"
        missing:
          description: The share of the kept features that were imputed.
          examples:
            - 0.02
          type:
            - number
            - "null"
        nearest:
          description: "The sample most like it: for a duplicate, its twin."
          examples:
            - TCGA-A6-3808
          type:
            - string
            - "null"
        offset:
          description: Its median difference from the features' means, before any normalization.
          examples:
            - -0.1
          type:
            - number
            - "null"
        pc1:
          description: The layer's first principal component.
          examples:
            - 12.5
          type:
            - number
            - "null"
        pc2:
          examples:
            - -3.1
          type:
            - number
            - "null"
        sample:
          examples:
            - TCGA-A6-3807
          type: string
        trait:
          description: The layer's batch column, or else the first column of labels in compare. It colours the figure.
          examples:
            - batch
          type:
            - string
            - "null"
      required:
        - sample
        - layer
        - missing
        - offset
        - median_correlation
        - pc1
        - pc2
        - nearest
        - trait
        - level
        - flags
      type: object
    ServiceInfo:
      additionalProperties: false
      properties:
        instruction_set:
          description: Of this process's inner loops.
          enum:
            - avx512
            - avx2
            - neon
            - portable
          type: string
        limits:
          $ref: "#/components/schemas/Limits"
        name:
          examples:
            - nacre
          type: string
        version:
          examples:
            - 0.1.0
          type: string
      required:
        - name
        - version
        - instruction_set
        - limits
      type: object
    SubtypeLayer:
      additionalProperties: false
      properties:
        batch:
          description: A clinical column, whose effects are removed by ComBat.
          type: string
        dataset:
          description: The id of a matrix, or of mutations.
          type: string
        duplicates:
          default: mean
          description: How rows with the same id are merged.
          enum:
            - mean
            - max
          type: string
        feature_genes:
          description: The id of a regulatory or gene-sets dataset that maps features, such as miRNAs or CpG sites, to genes.
          type: string
        impute:
          default: knn
          description: How gaps are filled.
          enum:
            - knn
            - mean
            - min
            - zero
          type: string
        max_missing:
          default: 0.2
          description: Features with a larger share of gaps are dropped.
          format: double
          maximum: 1
          minimum: 0
          type: number
        name:
          description: By default the dataset's, made unique.
          examples:
            - mrna
          maxLength: 220
          type: string
        normalize:
          default: auto
          description: median subtracts each sample's median offset from the features' means. auto does so for intensities, and wherever the offsets are large.
          enum:
            - auto
            - median
            - none
          type: string
        protect:
          description: "With batch: clinical columns whose effects must stay."
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        standardize:
          default: true
          description: Z-score each feature before measuring distances. A joint job clips and weights it instead.
          type: boolean
        top_features:
          description: Keep only so many, by variance. By default, all.
          format: int64
          maximum: 100000000
          minimum: 2
          type: integer
        transform:
          default: auto
          description: "auto leaves a layer alone unless it is linear: its 99.9th percentile is over 100, and at most 5% of it is negative. It then takes log2 for intensities, and else log_cpm."
          enum:
            - auto
            - none
            - log2
            - log_cpm
          type: string
        zeros:
          default: auto
          description: "auto takes them as missing among intensities: a linear layer whose positive values have a 1st percentile of at least 50."
          enum:
            - auto
            - missing
            - value
          type: string
      required:
        - dataset
      type: object
    Summary:
      additionalProperties: false
      properties:
        aliases:
          description: Pairs of an alias and a symbol.
          format: int64
          type: integer
        columns:
          description: The columns that can serve as covariates.
          items:
            type: string
          type: array
        event_column:
          type: string
        events:
          description: Patients with an event. Absent, like the next three, from a table of labels.
          format: int64
          type: integer
        features:
          description: Its rows.
          examples:
            - 12501
          format: int64
          type: integer
        first_features:
          description: The first few features, to show a misread at once.
          examples:
            - - A1BG
              - A1CF
          items:
            type: string
          type: array
        first_ids:
          description: The first few ids.
          examples:
            - - ENSG00000121410
          items:
            type: string
          type: array
        first_samples:
          description: The first few samples.
          examples:
            - - TCGA-A6-3807
          items:
            type: string
          type: array
        first_sets:
          description: The first few regulators.
          items:
            type: string
          type: array
        genes:
          description: Distinct names.
          format: int64
          type: integer
        ids:
          description: Pairs of an id and a symbol.
          format: int64
          type: integer
        links:
          description: From a term to a parent, by is_a or part_of.
          format: int64
          type: integer
        missing:
          description: Cells without a value.
          examples:
            - 0
          format: int64
          type: integer
        mutations:
          description: The rows that count.
          examples:
            - 1732
          format: int64
          type: integer
        pairs:
          description: Distinct pairs.
          format: int64
          type: integer
        patients:
          description: Distinct patients.
          format: int64
          type: integer
        samples:
          description: Its columns.
          examples:
            - 18
          format: int64
          type: integer
        sets:
          format: int64
          type: integer
        terms:
          format: int64
          type: integer
        time_column:
          type: string
        time_unit:
          type: string
        top_genes:
          description: The ten genes that are mutated in the most samples.
          items:
            $ref: "#/components/schemas/GeneCount"
          type: array
        type:
          enum:
            - ppi
            - regulatory
          type: string
        version:
          description: The file's data-version.
          examples:
            - releases/2024-01-17
          type: string
      type: object
    SurvivalRequest:
      additionalProperties: false
      properties:
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: "The ids of clinical tables: one with survival, and others that add columns."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        covariates:
          default: []
          description: The columns that Cox models adjust for.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        endpoint:
          description: Another time and event of the clinical table, by the name that their columns share. PFI finds PFI.time and PFI.
          examples:
            - PFI
          maxLength: 200
          type: string
        group_by:
          description: The clinical column whose values are the groups. Give this or groups.
          examples:
            - stage
          type: string
        groups:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: The group of each sample.
          type: object
        max_time:
          description: Follow-up is censored at this time, in the table's unit.
          exclusiveMinimum: 0
          format: double
          type: number
        permutations:
          default: 100000
          description: The most shuffles for one p_permutation. With 0, it and q_value are null.
          format: int64
          maximum: 10000000
          minimum: 0
          type: integer
        recode:
          additionalProperties:
            additionalProperties:
              anyOf:
                - type:
                    - string
                    - "null"
                - type: number
                - type: boolean
            type: object
          description: For a column, the new value of each old one. Null makes a value missing.
          type: object
        reference:
          additionalProperties:
            anyOf:
              - type:
                  - string
                  - "null"
              - type: number
              - type: boolean
          description: For a covariate or the grouping, the level that hazard ratios compare with. A job's subtypes are the column subtype.
          type: object
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        strata:
          description: Columns whose levels each get a baseline hazard of their own in Cox models.
          items:
            type: string
          maxItems: 10
          type: array
          uniqueItems: true
      type: object
    SurvivalTest:
      additionalProperties: false
      properties:
        chi_square:
          examples:
            - 21.59
          type:
            - number
            - "null"
        df:
          examples:
            - 2
          format: int64
          type: integer
        events:
          examples:
            - 41
          format: int64
          type: integer
        feature:
          type:
            - string
            - "null"
        hazard_lower:
          description: The hazard ratio's 95% Wald limit.
          type:
            - number
            - "null"
        hazard_p:
          description: Wald's test of the hazard ratio. The other p-values are the log-rank test's.
          type:
            - number
            - "null"
        hazard_ratio:
          description: Adjusted for covariates. For a module, per standard deviation of its score; for two groups, the second against the first.
          type:
            - number
            - "null"
        hazard_upper:
          type:
            - number
            - "null"
        id:
          description: Its curves are at survival/{id}.
          examples:
            - subtypes
          type: string
        layer:
          type:
            - string
            - "null"
        log10_p:
          examples:
            - -4.69
          type:
            - number
            - "null"
        model:
          description: The terms of the Cox model, as R writes them.
          examples:
            - subtype + age + strata(site)
          type:
            - string
            - "null"
        module:
          type:
            - integer
            - "null"
        p_permutation:
          description: From shuffling the group labels. Report this one.
          examples:
            - 0.00007
          type:
            - number
            - "null"
        p_random:
          description: How often random gene sets of this size do as well. Only for modules with p_permutation < 0.05.
          type:
            - number
            - "null"
        p_value:
          description: The χ² approximation, too small when groups are small or unequal.
          examples:
            - 0.00002
          type:
            - number
            - "null"
        patients:
          examples:
            - 60
          format: int64
          type: integer
        q_value:
          description: Benjamini–Hochberg on p_permutation, within one layer and one kind of split.
          examples:
            - 0.00007
          type:
            - number
            - "null"
        reason:
          description: Why the test or the Cox fit could not be made, or what the model had to leave out.
          type:
            - string
            - "null"
        split:
          enum:
            - subtypes
            - feature
            - dispersion
            - mean
            - groups
          type: string
      required:
        - id
        - split
        - module
        - layer
        - feature
        - patients
        - events
        - chi_square
        - df
        - p_value
        - log10_p
        - p_permutation
        - q_value
        - p_random
        - hazard_ratio
        - reason
        - hazard_lower
        - hazard_upper
        - hazard_p
        - model
      type: object
    SweepGene:
      additionalProperties: false
      properties:
        center:
          examples:
            - COL6A1
          type:
            - string
            - "null"
        connectivity:
          description: The sum of the weights of its edges in the network, both ways.
          examples:
            - 3.2
          type:
            - number
            - "null"
        gene:
          examples:
            - COL6A2
          type: string
        kme:
          description: Its correlation with the module's eigengene, averaged over the layers that score the module.
          examples:
            - 0.91
          type:
            - number
            - "null"
        membership:
          examples:
            - 0.82
          type:
            - number
            - "null"
        module:
          examples:
            - 1
          type:
            - integer
            - "null"
        neighbors:
          examples:
            - 10
          format: int64
          type: integer
        rank:
          description: Its place in the module by kme, or by its absolute value where opposite genes share a module.
          examples:
            - 1
          type:
            - integer
            - "null"
      required:
        - neighbors
        - gene
        - module
        - center
        - membership
        - kme
        - rank
        - connectivity
      type: object
    SweepRequest:
      additionalProperties: false
      properties:
        assignment:
          default: balanced
          description: max is the paper's rule, which tends to make one huge module.
          enum:
            - balanced
            - max
          type: string
        categorical:
          default: []
          description: "Columns whose values are levels just as they are: numeric codes, or words that differ only in case."
          items:
            type: string
          type: array
        clinical:
          default: []
          description: The ids of clinical tables, for the columns that the request names.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        drop_noise:
          default: true
          description: Dissolve each module in which no gene is denser than shuffled genes are. The paper keeps them.
          type: boolean
        exclude_samples:
          description: Leave these out.
          items:
            type: string
          type: array
        gene_sets:
          default: []
          description: "The ids of libraries to test for enrichment: gene sets or regulatory tables."
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        id_maps:
          description: The ids of id maps. All genes of the request are translated to their symbols.
          items:
            type: string
          maxItems: 20
          type: array
          uniqueItems: true
        include_samples:
          description: Use only these.
          items:
            type: string
          minItems: 1
          type: array
        layers:
          items:
            $ref: "#/components/schemas/ModuleLayer"
          minItems: 1
          type: array
        max_set_size:
          default: 2000
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        min_module_size:
          default: 5
          description: Smaller modules are dissolved.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        min_set_size:
          default: 5
          description: Counting only genes in the universe.
          format: int64
          maximum: 100000000
          minimum: 1
          type: integer
        name:
          description: Yours, to find it by. By default, the kind.
          maxLength: 200
          type: string
        neighbors:
          default:
            - 5
            - 6
            - 7
            - 8
            - 9
            - 10
            - 11
            - 12
            - 13
            - 14
            - 15
          items:
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
          maxItems: 100
          minItems: 1
          type: array
          uniqueItems: true
        prior_strength:
          default: 1
          description: 1 is the paper's, and is gentle.
          format: double
          maximum: 100
          minimum: 0
          type: number
        priors:
          default: []
          description: The ids of interactions or gene sets that strengthen the links they support.
          items:
            type: string
          maxItems: 100
          type: array
          uniqueItems: true
        seed:
          default: 1
          description: All randomness derives from it.
          format: int64
          maximum: 9007199254740991
          minimum: 0
          type: integer
        similarity:
          default: pearson
          enum:
            - pearson
            - abs_pearson
            - spearman
            - cosine
            - euclidean
            - mutual_information
          type: string
      required:
        - layers
      type: object
    SweepRun:
      additionalProperties: false
      properties:
        center:
          description: The gene at the module's density peak.
          examples:
            - COL6A1
          type: string
        genes:
          description: By falling membership.
          examples:
            - - COL6A1
              - COL6A2
          items:
            type: string
          type: array
        hubs:
          description: Its ten leading genes by kme.
          examples:
            - - COL6A2
              - COL6A1
          items:
            type: string
          type:
            - array
            - "null"
        module:
          description: Numbered from 1, largest first.
          examples:
            - 1
          format: int64
          type: integer
        neighbors:
          examples:
            - 10
          format: int64
          type: integer
        size:
          examples:
            - 2
          format: int64
          type: integer
        variance_explained:
          description: The share of its genes' variance that its eigengenes hold.
          examples:
            - 0.55
          type:
            - number
            - "null"
      required:
        - neighbors
        - module
        - center
        - size
        - genes
        - hubs
        - variance_explained
      type: object
    SweepTerm:
      additionalProperties: false
      properties:
        description:
          type: string
        library:
          examples:
            - kegg
          type: string
        library_id:
          format: uuid
          type: string
        neighbors:
          description: Each k at which some module has q ≤ 0.05.
          examples:
            - - 5
              - 6
              - 7
          items:
            format: int64
            type: integer
          type: array
        q_value:
          description: The smallest over all modules and k.
          examples:
            - 0.0002
          type:
            - number
            - "null"
        representative:
          description: It is representative in some module where it is enriched.
          type:
            - boolean
            - "null"
        stable:
          description: Enriched at every k of the sweep.
          type: boolean
        term:
          examples:
            - Focal adhesion
          type: string
        used_as_prior:
          description: The library also shaped the modules, so this is partly circular.
          type: boolean
      required:
        - library
        - library_id
        - term
        - description
        - neighbors
        - stable
        - q_value
        - used_as_prior
        - representative
      type: object
    TableAgreement:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Agreement"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableCell:
      additionalProperties: false
      properties:
        cluster:
          examples:
            - 1
          format: int64
          type: integer
        label:
          examples:
            - Stage II
          type: string
        patients:
          examples:
            - 17
          format: int64
          type: integer
      required:
        - cluster
        - label
        - patients
      type: object
    TableCharacteristic:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Characteristic"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableClusterCount:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ClusterCount"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableComponentTrait:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ComponentTrait"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableCoreGene:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/CoreGene"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableCoxTerm:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/CoxTerm"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableDifferential:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Differential"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableEdge:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Edge"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableEnrichment:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Enrichment"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableEvaluation:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Evaluation"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableFactor:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Factor"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableFactorLoading:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/FactorLoading"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableGene:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Gene"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableGeneSurvival:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/GeneSurvival"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableLayerAgreement:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/LayerAgreement"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableMarker:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Marker"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableMember:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Member"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableModule:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Module"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableModuleScore:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ModuleScore"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableModuleTrait:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/ModuleTrait"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableMutation:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Mutation"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableMutationCall:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/MutationCall"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TablePartition:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Partition"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TablePathway:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Pathway"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TablePatient:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Patient"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TablePrediction:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Prediction"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TablePreservation:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/Preservation"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableSampleQuality:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SampleQuality"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableSurvivalTest:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SurvivalTest"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableSweepGene:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SweepGene"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableSweepRun:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SweepRun"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    TableSweepTerm:
      additionalProperties: false
      properties:
        items:
          items:
            $ref: "#/components/schemas/SweepTerm"
          type: array
        notes:
          description: Only from a direct analysis.
          items:
            $ref: "#/components/schemas/Note"
          type: array
        total:
          description: The rows that pass the filters, before limit and offset.
          format: int64
          type: integer
      required:
        - items
        - total
      type: object
    Usage:
      additionalProperties: false
      properties:
        datasets:
          examples:
            - 8
          format: int64
          type: integer
        jobs:
          additionalProperties:
            format: int64
            type: integer
          description: By state.
          type: object
        storage_limit_bytes:
          examples:
            - 1099511627776
          format: int64
          type: integer
        stored_bytes:
          description: Of its datasets as they are stored, and of its jobs' requests and results.
          examples:
            - 52000000
          format: int64
          type: integer
        workspace:
          examples:
            - default
          type: string
      required:
        - workspace
        - stored_bytes
        - storage_limit_bytes
        - datasets
        - jobs
      type: object
  securitySchemes:
    key:
      description: From nacre keys create.
      scheme: bearer
      type: http
info:
  description: |-
    Gene modules (CLAM), patient subtypes (HOPES, SNF), enrichment and survival from multi-omics data.

    1. Upload each file as a **dataset**.

    2. Queue a **job** on those datasets.

    3. Read its **results**. Add `wait=60` to wait for them, and `format=tsv` or `format=svg` for a file or a figure.

    Every /v1 route needs an API key, and sees only that key's workspace. Errors are RFC 9457 problem documents.
  license:
    identifier: MIT
    name: MIT
  title: Nacre
  version: "1"
openapi: 3.1.0
paths:
  /healthz:
    get:
      description: It does not ask the database.
      operationId: get-health
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
          description: Alive.
        default:
          $ref: "#/components/responses/Problem"
      summary: Is the process alive?
      tags:
        - Server
  /metrics:
    get:
      description: The requests, jobs and storage of the key's workspace, and the resources of this process.
      operationId: get-metrics
      responses:
        "200":
          content:
            text/plain:
              schema:
                type: string
          description: The metrics.
        "401":
          $ref: "#/components/responses/Problem401"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Metrics for Prometheus
      tags:
        - Server
  /readyz:
    get:
      description: Not while the database is down, a disk is full, or it is shutting down.
      operationId: get-readiness
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Health"
          description: Ready.
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      summary: Can it take work?
      tags:
        - Server
  /service-info:
    get:
      description: Each limit has a flag.
      operationId: get-service-info
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ServiceInfo"
          description: The server.
        default:
          $ref: "#/components/responses/Problem"
      summary: Version and limits
      tags:
        - Server
  /v1/datasets:
    get:
      description: Newest first.
      operationId: list-datasets
      parameters:
        - in: query
          name: kind
          schema:
            enum:
              - matrix
              - interactions
              - gene-sets
              - clinical
              - mutations
              - ontology
              - id-map
            type: string
        - in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          in: query
          name: cursor
          schema:
            type: string
        - description: Only datasets with this hash, or jobs that used one.
          in: query
          name: sha256
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ListDataset"
          description: A page of datasets.
        "401":
          $ref: "#/components/responses/Problem401"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: List datasets
      tags:
        - Datasets
  /v1/datasets/clinical:
    post:
      description: A row for each patient, with a time and an event. Every other column can serve as a covariate.
      operationId: upload-clinical
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: "What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."
          in: query
          name: delimiter
          schema:
            type: string
        - description: "The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."
          in: query
          name: decimal
          schema:
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
        - description: A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table.
          in: query
          name: sheet
          schema:
            type: string
        - description: Lines to ignore at the top. Comments and titles are skipped without it.
          in: query
          name: skip_rows
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Swap rows and columns, as for a matrix with a row for each sample.
          in: query
          name: transpose
          schema:
            type: boolean
        - description: The column of patient or sample ids, by name or by number from 1. By default it is found by its name.
          in: query
          name: id_column
          schema:
            type: string
        - description: The column of follow-up times. By default overall survival, found by its name.
          in: query
          name: time_column
          schema:
            type: string
        - description: The column that says whether the event happened. By default it is found by its name.
          in: query
          name: event_column
          schema:
            type: string
        - description: Where time_column has times only for the events, the column with the times of the censored.
          in: query
          name: follow_up_column
          schema:
            type: string
        - description: The value that means the event happened. Every other value then means censored.
          in: query
          name: event_value
          schema:
            type: string
        - description: Labels the results; times are never converted. By default from the time column's name.
          in: query
          name: time_unit
          schema:
            enum:
              - days
              - weeks
              - months
              - years
            type: string
        - description: false accepts a table of labels alone.
          in: query
          name: survival
          schema:
            enum:
              - "true"
              - "false"
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload a clinical table
      tags:
        - Datasets
  /v1/datasets/gene-sets:
    post:
      description: GMT, GAF, or a table of set and gene.
      operationId: upload-gene-sets
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: "What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."
          in: query
          name: delimiter
          schema:
            type: string
        - description: "The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."
          in: query
          name: decimal
          schema:
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
        - description: A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table.
          in: query
          name: sheet
          schema:
            type: string
        - description: Lines to ignore at the top. Comments and titles are skipped without it.
          in: query
          name: skip_rows
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Swap rows and columns, as for a matrix with a row for each sample.
          in: query
          name: transpose
          schema:
            type: boolean
        - description: The file's layout; lists is GMT without descriptions. By default it is found from the first rows.
          in: query
          name: layout
          schema:
            enum:
              - columns
              - gmt
              - lists
              - sif
              - gaf
            type: string
        - description: The column of regulators, first partners or set names, by name or by number from 1.
          in: query
          name: source_column
          schema:
            type: string
        - description: The column of targets, second partners or members, by name or by number from 1.
          in: query
          name: target_column
          schema:
            type: string
        - description: The id of an ontology whose terms the sets are. It gives their names, and their parents get their genes.
          in: query
          name: ontology
          schema:
            type: string
        - description: false keeps each gene in its own terms only. A GAF needs this or an ontology.
          in: query
          name: propagate
          schema:
            enum:
              - "true"
              - "false"
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload gene sets
      tags:
        - Datasets
  /v1/datasets/id-map:
    post:
      description: NCBI's gene_info, HGNC's complete set, a BioMart export, a GTF, a GEO platform table, or two columns. A request names it in id_maps.
      operationId: upload-id-map
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: "What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."
          in: query
          name: delimiter
          schema:
            type: string
        - description: "The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."
          in: query
          name: decimal
          schema:
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
        - description: A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table.
          in: query
          name: sheet
          schema:
            type: string
        - description: Lines to ignore at the top. Comments and titles are skipped without it.
          in: query
          name: skip_rows
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Swap rows and columns, as for a matrix with a row for each sample.
          in: query
          name: transpose
          schema:
            type: boolean
        - description: The only column of ids to read, by name or by number from 1. By default, all that are known to hold ids or aliases.
          in: query
          name: id_column
          schema:
            type: string
        - description: The column of gene symbols, by name or by number from 1.
          in: query
          name: symbol_column
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload an id map
      tags:
        - Datasets
  /v1/datasets/interactions:
    post:
      description: Pairs of genes, as a table or SIF. A regulatory table (regulator, target) also serves wherever gene sets do.
      operationId: upload-interactions
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: "What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."
          in: query
          name: delimiter
          schema:
            type: string
        - description: "The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."
          in: query
          name: decimal
          schema:
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
        - description: A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table.
          in: query
          name: sheet
          schema:
            type: string
        - description: Lines to ignore at the top. Comments and titles are skipped without it.
          in: query
          name: skip_rows
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Swap rows and columns, as for a matrix with a row for each sample.
          in: query
          name: transpose
          schema:
            type: boolean
        - description: The file's layout; lists is GMT without descriptions. By default it is found from the first rows.
          in: query
          name: layout
          schema:
            enum:
              - columns
              - gmt
              - lists
              - sif
              - gaf
            type: string
        - description: The column of regulators, first partners or set names, by name or by number from 1.
          in: query
          name: source_column
          schema:
            type: string
        - description: The column of targets, second partners or members, by name or by number from 1.
          in: query
          name: target_column
          schema:
            type: string
        - description: ppi pairs have no direction. regulatory pairs run from regulator to target.
          in: query
          name: type
          required: true
          schema:
            enum:
              - ppi
              - regulatory
            type: string
        - description: Keep the pairs whose combined score is at least this, in the file's own scale.
          in: query
          name: min_score
          schema:
            format: double
            minimum: 0
            type: number
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload interactions
      tags:
        - Datasets
  /v1/datasets/matrix:
    post:
      description: Features in rows and samples in columns, or the other way round with transpose. Also long tables, and the files of GEO, GDC, cBioPortal, MaxQuant, FragPipe, DIA-NN, Olink and others.
      operationId: upload-matrix
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: "What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."
          in: query
          name: delimiter
          schema:
            type: string
        - description: "The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."
          in: query
          name: decimal
          schema:
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
        - description: A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table.
          in: query
          name: sheet
          schema:
            type: string
        - description: Lines to ignore at the top. Comments and titles are skipped without it.
          in: query
          name: skip_rows
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Swap rows and columns, as for a matrix with a row for each sample.
          in: query
          name: transpose
          schema:
            type: boolean
        - description: The column of row ids, by name or by number from 1. By default the first that can name the rows.
          in: query
          name: id_column
          schema:
            type: string
        - description: Keep only the samples whose names start with this, and remove it from their names.
          in: query
          name: sample_prefix
          schema:
            type: string
        - description: Columns to set aside, by name or by number from 1.
          explode: false
          in: query
          name: ignore_columns
          schema:
            items:
              type: string
            type: array
        - description: Columns that are samples, whatever their names and values suggest.
          explode: false
          in: query
          name: keep_columns
          schema:
            items:
              type: string
            type: array
        - description: Where each sample has several columns, the start or end of the names to take, such as TPM. plain takes the names without one, and none takes them all.
          in: query
          name: measure
          schema:
            type: string
        - description: "The column that names the features: in a long table, or where the rows only look like samples."
          in: query
          name: feature_column
          schema:
            type: string
        - description: In a long table, which has a row for each value, the column that names the samples.
          in: query
          name: sample_column
          schema:
            type: string
        - description: In a long table, the column of values.
          in: query
          name: value_column
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload a matrix
      tags:
        - Datasets
  /v1/datasets/mutations:
    post:
      description: A MAF, cBioPortal's mutation file, or a table of sample and gene. Only non-silent changes count. The dataset also serves as a layer of 0 and 1.
      operationId: upload-mutations
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: "What separates the cells: tab, comma, semicolon, space, or that character itself. By default it is found from the first rows."
          in: query
          name: delimiter
          schema:
            type: string
        - description: "The decimal mark: point, comma, or that character itself. Needed only where a number such as 1,234 could be read both ways."
          in: query
          name: decimal
          schema:
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
        - description: A workbook's sheet, by name or by number from 1. By default the first visible one that holds a table.
          in: query
          name: sheet
          schema:
            type: string
        - description: Lines to ignore at the top. Comments and titles are skipped without it.
          in: query
          name: skip_rows
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Swap rows and columns, as for a matrix with a row for each sample.
          in: query
          name: transpose
          schema:
            type: boolean
        - description: The column of sample ids, by name or by number from 1. By default it is found by its name.
          in: query
          name: sample_column
          schema:
            type: string
        - description: The column of genes. By default it is found by its name.
          in: query
          name: gene_column
          schema:
            type: string
        - description: The column that gives each change's class. By default it is found by its name. Without one, every row counts.
          in: query
          name: effect_column
          schema:
            type: string
        - description: The classes that count, with commas between. By default, those that change the protein or a splice site.
          in: query
          name: non_silent
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload mutations
      tags:
        - Datasets
  /v1/datasets/ontology:
    post:
      description: OBO, such as go-basic.obo. An upload of gene sets names it, to get the terms' names and their parents' sets.
      operationId: upload-ontology
      parameters:
        - description: By default the file's name, from the form or from Content-Disposition, or else the kind.
          in: query
          name: name
          schema:
            maxLength: 200
            type: string
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
        - description: The text's encoding, such as windows-1252. By default UTF-8, or UTF-16 with a byte-order mark.
          in: query
          name: encoding
          schema:
            type: string
      requestBody:
        content:
          application/octet-stream:
            schema:
              contentMediaType: application/octet-stream
              format: binary
              type: string
          multipart/form-data:
            schema:
              properties:
                file:
                  contentMediaType: application/octet-stream
                  format: binary
                  type: string
              required:
                - file
              type: object
        description: "The file: text, gzip or xlsx. Send it as the body, with any Content-Type, or as the multipart field file."
        required: true
      responses:
        "201":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: Stored. Check its summary and notes.
        "401":
          $ref: "#/components/responses/Problem401"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Upload an ontology
      tags:
        - Datasets
  /v1/datasets/{id}:
    delete:
      description: Refused while an unfinished job uses it. The results of finished jobs stay.
      operationId: delete-dataset
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
      responses:
        "204":
          description: Deleted.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Delete a dataset
      tags:
        - Datasets
    get:
      description: Its summary and notes.
      operationId: get-dataset
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Dataset"
          description: The dataset.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Get a dataset
      tags:
        - Datasets
  /v1/datasets/{id}/content:
    get:
      description: As it was parsed, with every id and value exact. Uploading it gives the same dataset.
      operationId: get-dataset-content
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - tsv
              - csv
            type: string
      responses:
        "200":
          content:
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The content.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Download a dataset
      tags:
        - Datasets
  /v1/enrichment:
    post:
      description: Gives a row for every tested set, by rising p.
      operationId: test-enrichment
      parameters:
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this library. Repeat it to allow several.
          explode: true
          in: query
          name: library
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this library_id. Repeat it to allow several.
          explode: true
          in: query
          name: library_id
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this term. Repeat it to allow several.
          explode: true
          in: query
          name: term
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this used_as_prior. Repeat it to allow several.
          explode: true
          in: query
          name: used_as_prior
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows with this representative. Repeat it to allow several.
          explode: true
          in: query
          name: representative
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      requestBody:
        content:
          application/json:
            example:
              genes:
                - TP53
                - MDM2
              universe:
                - TP53
                - MDM2
                - EGFR
                - MYC
              gene_sets:
                - GO_ID
            schema:
              $ref: "#/components/schemas/EnrichmentRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableEnrichment"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The tests.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Test a gene list for enrichment
      tags:
        - Direct analyses
  /v1/jobs:
    get:
      description: Newest first.
      operationId: list-jobs
      parameters:
        - in: query
          name: kind
          schema:
            enum:
              - clam
              - hopes
              - snf
              - joint
              - clam-sweep
              - evaluation
              - preservation
              - classify
              - profile
              - quality
            type: string
        - in: query
          name: state
          schema:
            enum:
              - queued
              - running
              - succeeded
              - failed
              - canceled
            type: string
        - in: query
          name: limit
          schema:
            default: 100
            format: int64
            maximum: 1000
            minimum: 1
            type: integer
        - description: The next_cursor of the page before.
          in: query
          name: cursor
          schema:
            type: string
        - description: Only datasets with this hash, or jobs that used one.
          in: query
          name: sha256
          schema:
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/ListJob"
          description: A page of jobs.
        "401":
          $ref: "#/components/responses/Problem401"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: List jobs
      tags:
        - Jobs
  /v1/jobs/clam:
    post:
      description: Layers need share neither genes nor samples. Modules that are noise are dissolved, and the rest can be tested for enrichment, traits and survival.
      operationId: submit-clam
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
                - dataset: PROTEIN_ID
              priors:
                - PPI_ID
              gene_sets:
                - GO_ID
              clinical:
                - CLINICAL_ID
            schema:
              $ref: "#/components/schemas/CLAMRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Find gene modules (CLAM)
      tags:
        - Jobs
  /v1/jobs/clam-sweep:
    post:
      description: Finds the terms that stay enriched whatever the number of neighbours.
      operationId: submit-clam-sweep
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
                - dataset: PROTEIN_ID
              gene_sets:
                - GO_ID
            schema:
              $ref: "#/components/schemas/SweepRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Run CLAM at several k
      tags:
        - Jobs
  /v1/jobs/classify:
    post:
      description: Uses a finished HOPES, SNF or joint job, whose datasets must still exist. The new patients may come from another platform.
      operationId: submit-classify
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              job: HOPES_JOB_ID
              layers:
                - name: mrna
                  dataset: NEW_MRNA_ID
            schema:
              $ref: "#/components/schemas/ClassifyRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Assign new patients to subtypes
      tags:
        - Jobs
  /v1/jobs/evaluation:
    post:
      description: The modules are a CLAM job's, or any other tool's as gene sets.
      operationId: submit-evaluation
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              job: CLAM_JOB_ID
              known:
                - KEGG_ID
            schema:
              $ref: "#/components/schemas/EvaluationRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Score modules against known ones
      tags:
        - Jobs
  /v1/jobs/hopes:
    post:
      description: Fuses the layers' patient similarities, clusters them, and finds markers. With clinical, the subtypes' survival is compared.
      operationId: submit-hopes
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
                - dataset: PROTEIN_ID
              clinical:
                - CLINICAL_ID
            schema:
              $ref: "#/components/schemas/HOPESRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Find patient subtypes (HOPES)
      tags:
        - Jobs
  /v1/jobs/joint:
    post:
      description: As HOPES, from the factors that the layers share. Noise or a batch effect in one layer counts for less, and memory grows only in step with the patients.
      operationId: submit-joint
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
                - dataset: PROTEIN_ID
              clinical:
                - CLINICAL_ID
            schema:
              $ref: "#/components/schemas/JointRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Find patient subtypes (joint factors)
      tags:
        - Jobs
  /v1/jobs/preservation:
    post:
      description: The modules are a CLAM job's. They are also scored in the new cohort, and tested against its traits and survival.
      operationId: submit-preservation
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              job: CLAM_JOB_ID
              layers:
                - dataset: NEW_MRNA_ID
            schema:
              $ref: "#/components/schemas/PreservationRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Test whether modules hold in a new cohort
      tags:
        - Jobs
  /v1/jobs/profile:
    post:
      description: Differential features, pathways, mutations, clinical traits and survival, for a job's subtypes or for a clinical column.
      operationId: submit-profile
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
              clinical:
                - CLINICAL_ID
              group_by: pam50
              gene_sets:
                - HALLMARK_ID
            schema:
              $ref: "#/components/schemas/ProfileRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Say what sets groups apart
      tags:
        - Jobs
  /v1/jobs/quality:
    post:
      description: Prepares the layers as any job would. With clinical, it shows which columns drive their principal components.
      operationId: submit-quality
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
                - dataset: PROTEIN_ID
              clinical:
                - CLINICAL_ID
            schema:
              $ref: "#/components/schemas/QualityRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Check samples, layers and batches
      tags:
        - Jobs
  /v1/jobs/snf:
    post:
      description: As HOPES, with similarity network fusion in its place.
      operationId: submit-snf
      parameters:
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Make the checks, and queue nothing.
          in: query
          name: dry_run
          schema:
            type: boolean
        - description: Repeating a request with the same key gives the first one's answer, and adds nothing.
          in: header
          name: Idempotency-Key
          schema:
            maxLength: 255
            type: string
      requestBody:
        content:
          application/json:
            example:
              layers:
                - dataset: MRNA_ID
                - dataset: PROTEIN_ID
              clusters: 3
            schema:
              $ref: "#/components/schemas/SNFRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                oneOf:
                  - $ref: "#/components/schemas/Job"
                  - $ref: "#/components/schemas/DryRun"
          description: The job has ended within wait, or this was a dry run.
        "202":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job is queued or running. Location has its path.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "429":
          $ref: "#/components/responses/Problem429"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Find patient subtypes (SNF)
      tags:
        - Jobs
  /v1/jobs/{id}:
    delete:
      description: Cancels it if need be, and removes its results. Refused while an unfinished job builds on it.
      operationId: delete-job
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
      responses:
        "204":
          description: Deleted.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Delete a job
      tags:
        - Jobs
    get:
      description: Its state, progress, summary, notes and links.
      operationId: get-job
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Get a job
      tags:
        - Jobs
  /v1/jobs/{id}/agreement:
    get:
      description: From hopes, snf and joint jobs. The columns are those in compare.
      operationId: get-agreement
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this of. Repeat it to allow several.
          explode: true
          in: query
          name: of
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this with. Repeat it to allow several.
          explode: true
          in: query
          name: with
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this source. Repeat it to allow several.
          explode: true
          in: query
          name: source
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableAgreement"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Agreement with layers and clinical columns.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Agreement with layers and clinical columns
      tags:
        - Results
  /v1/jobs/{id}/cancel:
    post:
      description: A job that has ended stays as it is.
      operationId: cancel-job
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Job"
          description: The job.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Cancel a job
      tags:
        - Jobs
  /v1/jobs/{id}/characteristics:
    get:
      description: From hopes, snf, joint and profile jobs. A paper's Table 1.
      operationId: get-characteristics
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this variable. Repeat it to allow several.
          explode: true
          in: query
          name: variable
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this level. Repeat it to allow several.
          explode: true
          in: query
          name: level
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              type: string
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableCharacteristic"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Clinical traits by subtype.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Clinical traits by subtype
      tags:
        - Results
  /v1/jobs/{id}/cluster-counts:
    get:
      description: From hopes, snf and joint jobs. From 2 upwards.
      operationId: get-cluster-counts
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this clusters. Repeat it to allow several.
          explode: true
          in: query
          name: clusters
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableClusterCount"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The evidence for each number of subtypes.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The evidence for each number of subtypes
      tags:
        - Results
  /v1/jobs/{id}/component-traits:
    get:
      description: From quality jobs. This is where batches show.
      operationId: get-component-traits
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this component. Repeat it to allow several.
          explode: true
          in: query
          name: component
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this trait. Repeat it to allow several.
          explode: true
          in: query
          name: trait
          schema:
            items:
              type: string
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableComponentTrait"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Clinical columns in the principal components.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Clinical columns in the principal components
      tags:
        - Results
  /v1/jobs/{id}/consensus:
    get:
      description: From hopes, snf and joint jobs. Over the resamples. An npy file holds the values alone; limit=0 gives the samples in its order.
      operationId: get-consensus
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: "The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."
          in: query
          name: order
          schema:
            enum:
              - id
              - subtype
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - npy
              - svg
              - png
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
        - description: "For a figure: up to 8 of the job's clinical columns to draw as tracks, with commas between."
          in: query
          name: annotate
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Matrix"
            application/x-npy:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: How often patients cluster together.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: How often patients cluster together
      tags:
        - Results
  /v1/jobs/{id}/core-genes:
    get:
      description: From hopes, snf and joint jobs. Through feature_genes, where a layer has it.
      operationId: get-core-genes
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this feature. Repeat it to allow several.
          explode: true
          in: query
          name: feature
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableCoreGene"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The genes behind the markers.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The genes behind the markers
      tags:
        - Results
  /v1/jobs/{id}/differential:
    get:
      description: From hopes, snf, joint and profile jobs. By layer, then subtype, then rising p. The figure is the volcano plot.
      operationId: get-differential
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this feature. Repeat it to allow several.
          explode: true
          in: query
          name: feature
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this descriptive. Repeat it to allow several.
          explode: true
          in: query
          name: descriptive
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableDifferential"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each feature in each subtype against the others.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each feature in each subtype against the others
      tags:
        - Results
  /v1/jobs/{id}/enrichment:
    get:
      description: From clam, hopes, snf and joint jobs. For each module, or for the core genes. Rows with p ≤ 0.05.
      operationId: get-enrichment
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this library. Repeat it to allow several.
          explode: true
          in: query
          name: library
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this library_id. Repeat it to allow several.
          explode: true
          in: query
          name: library_id
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this term. Repeat it to allow several.
          explode: true
          in: query
          name: term
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this used_as_prior. Repeat it to allow several.
          explode: true
          in: query
          name: used_as_prior
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows with this representative. Repeat it to allow several.
          explode: true
          in: query
          name: representative
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableEnrichment"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Enriched terms.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Enriched terms
      tags:
        - Results
  /v1/jobs/{id}/evaluation:
    get:
      description: From evaluation jobs. A library that was a prior has a row for each fold, and then their mean.
      operationId: get-evaluation
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this library. Repeat it to allow several.
          explode: true
          in: query
          name: library
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this library_id. Repeat it to allow several.
          explode: true
          in: query
          name: library_id
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableEvaluation"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Scores against known modules.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Scores against known modules
      tags:
        - Results
  /v1/jobs/{id}/events:
    get:
      description: "Server-sent events: one now and one for each change, until the job ends. Read them with fetch, since EventSource cannot send a key."
      operationId: follow-job
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
      responses:
        "200":
          content:
            text/event-stream:
              schema:
                type: string
          description: The data of each event is the job.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Follow a job
      tags:
        - Jobs
  /v1/jobs/{id}/factor-loadings:
    get:
      description: From joint jobs. The 50 largest in absolute value, in each layer.
      operationId: get-factor-loadings
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this factor. Repeat it to allow several.
          explode: true
          in: query
          name: factor
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this feature. Repeat it to allow several.
          explode: true
          in: query
          name: feature
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableFactorLoading"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The features behind each factor.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The features behind each factor
      tags:
        - Results
  /v1/jobs/{id}/factor-scores:
    get:
      description: From joint jobs. The rows are factor1, factor2, …. An npy file holds the values alone; limit=0 gives the samples in its order.
      operationId: get-factor-scores
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: "The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."
          in: query
          name: order
          schema:
            enum:
              - id
              - subtype
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - npy
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Matrix"
            application/x-npy:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The patients' factor scores.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The patients' factor scores
      tags:
        - Results
  /v1/jobs/{id}/factors:
    get:
      description: From joint jobs. A row for each factor and layer. The figure is the variance explained.
      operationId: get-factors
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this factor. Repeat it to allow several.
          explode: true
          in: query
          name: factor
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableFactor"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The joint factors.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The joint factors
      tags:
        - Results
  /v1/jobs/{id}/feature-values:
    get:
      description: From hopes, snf and joint jobs. The rows are those of features. An npy file holds the values alone; limit=0 gives the samples in its order.
      operationId: get-feature-values
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: "The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."
          in: query
          name: order
          schema:
            enum:
              - id
              - subtype
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - npy
              - svg
              - png
            type: string
        - description: Only this layer's markers.
          in: query
          name: layer
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
        - description: "For a figure: up to 8 of the job's clinical columns to draw as tracks, with commas between."
          in: query
          name: annotate
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Matrix"
            application/x-npy:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The markers' z-scores.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The markers' z-scores
      tags:
        - Results
  /v1/jobs/{id}/features:
    get:
      description: From hopes, snf and joint jobs. Chosen by MCFS.
      operationId: get-features
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this feature. Repeat it to allow several.
          explode: true
          in: query
          name: feature
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableMarker"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Marker features.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Marker features
      tags:
        - Results
  /v1/jobs/{id}/gene-survival:
    get:
      description: From clam jobs. A median split for each gene in a module.
      operationId: get-gene-survival
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableGeneSurvival"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Survival by single genes.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Survival by single genes
      tags:
        - Results
  /v1/jobs/{id}/genes:
    get:
      description: From clam jobs. Every analysed gene, in order of id.
      operationId: get-genes
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this role. Repeat it to allow several.
          explode: true
          in: query
          name: role
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableGene"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each gene's module.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each gene's module
      tags:
        - Results
  /v1/jobs/{id}/groups:
    get:
      description: From profile jobs. The samples that took part, in order of id.
      operationId: get-groups
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableMember"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each sample's group.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each sample's group
      tags:
        - Results
  /v1/jobs/{id}/layer-agreement:
    get:
      description: From hopes, snf, joint and quality jobs. The RV coefficient of each two layers, against shuffled patients.
      operationId: get-layer-agreement
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this other. Repeat it to allow several.
          explode: true
          in: query
          name: other
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableLayerAgreement"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Whether the layers describe the same patients.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Whether the layers describe the same patients
      tags:
        - Results
  /v1/jobs/{id}/module-scores:
    get:
      description: From clam and preservation jobs. For each layer that measures at least three of a module's genes, or five in a new cohort.
      operationId: get-module-scores
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableModuleScore"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Module activity in each sample.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Module activity in each sample
      tags:
        - Results
  /v1/jobs/{id}/module-traits:
    get:
      description: From clam and preservation jobs. By layer, module and trait. The figure is a heatmap.
      operationId: get-module-traits
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this trait. Repeat it to allow several.
          explode: true
          in: query
          name: trait
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this level. Repeat it to allow several.
          explode: true
          in: query
          name: level
          schema:
            items:
              type: string
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableModuleTrait"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Modules against traits.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Modules against traits
      tags:
        - Results
  /v1/jobs/{id}/modules:
    get:
      description: From clam jobs. Largest first.
      operationId: get-modules
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - gmt
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableModule"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
            text/x-gmt:
              schema:
                type: string
          description: Gene modules.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Gene modules
      tags:
        - Results
  /v1/jobs/{id}/mutation-calls:
    get:
      description: From hopes, snf, joint and profile jobs. The most often mutated genes first.
      operationId: get-mutation-calls
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this effect. Repeat it to allow several.
          explode: true
          in: query
          name: effect
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableMutationCall"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Who has each of the tested mutations.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Who has each of the tested mutations
      tags:
        - Results
  /v1/jobs/{id}/mutations:
    get:
      description: From hopes, snf, joint and profile jobs. Genes that are mutated in at least 5 patients, by subtype and rising p. The figure is the oncoprint.
      operationId: get-mutations
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this descriptive. Repeat it to allow several.
          explode: true
          in: query
          name: descriptive
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableMutation"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Mutated genes in each subtype against the rest.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Mutated genes in each subtype against the rest
      tags:
        - Results
  /v1/jobs/{id}/network:
    get:
      description: "From clam jobs. As GraphML, it opens in Cytoscape. The figure shows one module: the first that the filters leave."
      operationId: get-network
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - graphml
              - svg
              - png
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Give each pair of genes once, with the weights of both directions added up.
          in: query
          name: undirected
          schema:
            type: boolean
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/graphml+xml:
              schema:
                type: string
            application/json:
              schema:
                $ref: "#/components/schemas/TableEdge"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The neighbour graph within modules.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The neighbour graph within modules
      tags:
        - Results
  /v1/jobs/{id}/partitions:
    get:
      description: From hopes, snf and joint jobs. The numbers are those of cluster-counts.
      operationId: get-partitions
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this clusters. Repeat it to allow several.
          explode: true
          in: query
          name: clusters
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TablePartition"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each patient's subtype at every number considered.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each patient's subtype at every number considered
      tags:
        - Results
  /v1/jobs/{id}/pathways:
    get:
      description: From hopes, snf, joint and profile jobs. Every tested set, by layer, library, subtype and rising p. The figure shows terms by subtypes.
      operationId: get-pathways
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this library. Repeat it to allow several.
          explode: true
          in: query
          name: library
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this library_id. Repeat it to allow several.
          explode: true
          in: query
          name: library_id
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this term. Repeat it to allow several.
          explode: true
          in: query
          name: term
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this direction. Repeat it to allow several.
          explode: true
          in: query
          name: direction
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this descriptive. Repeat it to allow several.
          explode: true
          in: query
          name: descriptive
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TablePathway"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Gene sets that are up or down in each subtype.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Gene sets that are up or down in each subtype
      tags:
        - Results
  /v1/jobs/{id}/predictions:
    get:
      description: From classify jobs. In order of id.
      operationId: get-predictions
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this typical. Repeat it to allow several.
          explode: true
          in: query
          name: typical
          schema:
            items:
              type: boolean
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TablePrediction"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The subtypes of new patients.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The subtypes of new patients
      tags:
        - Results
  /v1/jobs/{id}/prepared:
    get:
      description: From clam, hopes, snf, joint, clam-sweep, preservation, profile and quality jobs. Before any z-scoring. It is computed again from the choices in the job's summary, so the job's datasets must still exist. An npy file holds the values alone; limit=0 gives the samples in its order.
      operationId: get-prepared
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: "The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."
          in: query
          name: order
          schema:
            enum:
              - id
              - subtype
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - npy
            type: string
        - description: The layer's name. A job with one layer needs none.
          in: query
          name: layer
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Matrix"
            application/x-npy:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: A layer as it was analysed.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: A layer as it was analysed
      tags:
        - Results
  /v1/jobs/{id}/preservation:
    get:
      description: From preservation jobs. For each layer that has at least five of its genes.
      operationId: get-preservation
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TablePreservation"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The preservation of each module.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The preservation of each module
      tags:
        - Results
  /v1/jobs/{id}/report:
    get:
      description: From clam, hopes, snf, joint, clam-sweep, evaluation, preservation, classify, profile and quality jobs. One self-contained page with findings, figures and a methods paragraph.
      operationId: get-report
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - html
            type: string
      responses:
        "200":
          content:
            text/html:
              schema:
                type: string
          description: The page.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: A report
      tags:
        - Results
  /v1/jobs/{id}/sample-quality:
    get:
      description: From quality jobs. By layer, and then in order of id. Those that lack the layer come last.
      operationId: get-sample-quality
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableSampleQuality"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each sample in each layer.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each sample in each layer
      tags:
        - Results
  /v1/jobs/{id}/similarity:
    get:
      description: From hopes, snf and joint jobs. Fused over the layers. In a joint job it is 0 but for neighbours. An npy file holds the values alone; limit=0 gives the samples in its order.
      operationId: get-similarity
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: "The order of the samples: that of the subtypes table (id, the default), or that table sorted by subtype."
          in: query
          name: order
          schema:
            enum:
              - id
              - subtype
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - npy
              - svg
              - png
            type: string
        - description: One layer's own affinities, in place of the fused ones.
          in: query
          name: layer
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
        - description: "For a figure: up to 8 of the job's clinical columns to draw as tracks, with commas between."
          in: query
          name: annotate
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Matrix"
            application/x-npy:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Patient similarity.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Patient similarity
      tags:
        - Results
  /v1/jobs/{id}/subtypes:
    get:
      description: From hopes, snf and joint jobs. In order of id. The figure is the patient scatter.
      operationId: get-subtypes
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this sample. Repeat it to allow several.
          explode: true
          in: query
          name: sample
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this subtype. Repeat it to allow several.
          explode: true
          in: query
          name: subtype
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TablePatient"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each patient's subtype.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each patient's subtype
      tags:
        - Results
  /v1/jobs/{id}/survival:
    get:
      description: From clam, hopes, snf, joint, preservation and profile jobs. For subtypes and markers, or for modules. Each row's curves are at survival/{comparison}.
      operationId: get-survival
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this split. Repeat it to allow several.
          explode: true
          in: query
          name: split
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this layer. Repeat it to allow several.
          explode: true
          in: query
          name: layer
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this feature. Repeat it to allow several.
          explode: true
          in: query
          name: feature
          schema:
            items:
              type: string
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableSurvivalTest"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Survival tests.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Survival tests
      tags:
        - Results
  /v1/jobs/{id}/survival/{comparison}:
    get:
      description: Kaplan-Meier curves, pairwise tests and Cox terms. As TSV or CSV, the curves.
      operationId: get-comparison
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: The id of a row in survival.
          example: subtypes
          in: path
          name: comparison
          required: true
          schema:
            examples:
              - subtypes
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Comparison"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The comparison.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: One survival comparison
      tags:
        - Results
  /v1/jobs/{id}/survival/{comparison}/cox:
    get:
      description: The grouping's, and then the covariates'. The figure is the forest plot.
      operationId: get-cox
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: The id of a row in survival.
          example: subtypes
          in: path
          name: comparison
          required: true
          schema:
            examples:
              - subtypes
            type: string
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this variable. Repeat it to allow several.
          explode: true
          in: query
          name: variable
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: "For a figure: a name for each subtype in turn, with commas between."
          in: query
          name: labels
          schema:
            maxLength: 5000
            type: string
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableCoxTerm"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The terms.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The terms of a Cox model
      tags:
        - Results
  /v1/jobs/{id}/sweep-genes:
    get:
      description: From clam-sweep jobs. By k, and then in order of id.
      operationId: get-sweep-genes
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this neighbors. Repeat it to allow several.
          explode: true
          in: query
          name: neighbors
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this gene. Repeat it to allow several.
          explode: true
          in: query
          name: gene
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableSweepGene"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Each gene's module at each k.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Each gene's module at each k
      tags:
        - Results
  /v1/jobs/{id}/sweep-runs:
    get:
      description: From clam-sweep jobs. By k, and then largest first.
      operationId: get-sweep-runs
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this neighbors. Repeat it to allow several.
          explode: true
          in: query
          name: neighbors
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Only rows with this module. Repeat it to allow several.
          explode: true
          in: query
          name: module
          schema:
            items:
              format: int64
              type: integer
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableSweepRun"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The modules at each k.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: The modules at each k
      tags:
        - Results
  /v1/jobs/{id}/sweep-terms:
    get:
      description: From clam-sweep jobs. Stable terms come first.
      operationId: get-sweep-terms
      parameters:
        - example: 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
          in: path
          name: id
          required: true
          schema:
            examples:
              - 01943f6e-7a80-7c3b-9d52-3f1a6c0e8b47
            type: string
        - description: Seconds to wait for the job to end.
          example: 60
          in: query
          name: wait
          schema:
            examples:
              - 60
            format: double
            maximum: 300
            minimum: 0
            type: number
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
            type: string
        - description: Only rows with this library. Repeat it to allow several.
          explode: true
          in: query
          name: library
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this library_id. Repeat it to allow several.
          explode: true
          in: query
          name: library_id
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this term. Repeat it to allow several.
          explode: true
          in: query
          name: term
          schema:
            items:
              type: string
            type: array
        - description: Only rows with this stable. Repeat it to allow several.
          explode: true
          in: query
          name: stable
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows with this representative. Repeat it to allow several.
          explode: true
          in: query
          name: representative
          schema:
            items:
              type: boolean
            type: array
        - description: Only rows whose q_value is at most this.
          in: query
          name: max_q
          schema:
            format: double
            minimum: 0
            type: number
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableSweepTerm"
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: Terms and the k at which they are enriched.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "409":
          $ref: "#/components/responses/Problem409"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Terms and the k at which they are enriched
      tags:
        - Results
  /v1/survival:
    post:
      description: The groups come from a clinical column, or from the request. As TSV or CSV, the curves.
      operationId: compare-survival
      parameters:
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
      requestBody:
        content:
          application/json:
            example:
              clinical:
                - CLINICAL_ID
              group_by: stage
              covariates:
                - age
                - sex
            schema:
              $ref: "#/components/schemas/SurvivalRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/DirectComparison"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The comparison.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Compare the survival of groups
      tags:
        - Direct analyses
  /v1/survival/cox:
    post:
      description: Takes the request of /v1/survival, and gives the model's terms or their forest plot.
      operationId: fit-cox
      parameters:
        - description: Without it, Accept decides, and else the first of these.
          in: query
          name: format
          schema:
            enum:
              - json
              - tsv
              - csv
              - svg
              - png
            type: string
        - description: Only rows with this variable. Repeat it to allow several.
          explode: true
          in: query
          name: variable
          schema:
            items:
              type: string
            type: array
        - description: Columns to sort by, with commas between. A minus gives falling order, as in -size. Nulls come last.
          in: query
          name: sort
          schema:
            type: string
        - description: At most so many rows. By default, all.
          in: query
          name: limit
          schema:
            format: int64
            minimum: 0
            type: integer
        - description: Skip so many rows.
          in: query
          name: offset
          schema:
            format: int64
            minimum: 0
            type: integer
      requestBody:
        content:
          application/json:
            example:
              clinical:
                - CLINICAL_ID
              group_by: stage
              covariates:
                - age
            schema:
              $ref: "#/components/schemas/SurvivalRequest"
        required: true
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/TableCoxTerm"
            image/png:
              schema:
                contentMediaType: application/octet-stream
                format: binary
                type: string
            image/svg+xml:
              schema:
                type: string
            text/csv:
              schema:
                type: string
            text/tab-separated-values:
              schema:
                type: string
          description: The terms.
        "401":
          $ref: "#/components/responses/Problem401"
        "404":
          $ref: "#/components/responses/Problem404"
        "413":
          $ref: "#/components/responses/Problem413"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: Fit a Cox model to groups
      tags:
        - Direct analyses
  /v1/usage:
    get:
      description: Its datasets and jobs, and their size against its limit.
      operationId: get-usage
      responses:
        "200":
          content:
            application/json:
              schema:
                $ref: "#/components/schemas/Usage"
          description: The usage.
        "401":
          $ref: "#/components/responses/Problem401"
        "422":
          $ref: "#/components/responses/Problem422"
        "503":
          $ref: "#/components/responses/Problem503"
        default:
          $ref: "#/components/responses/Problem"
      security:
        - key: []
      summary: What the workspace holds
      tags:
        - Server
servers:
  - url: .
tags:
  - description: Uploads. They never change.
    name: Datasets
  - description: Analyses, which run on a worker.
    name: Jobs
  - description: What a job computed.
    name: Results
  - description: Small analyses that answer at once.
    name: Direct analyses
  - description: Health and limits.
    name: Server
