-- A sync writes only paper_id and payload. The other columns are generated, so they cannot disagree with it.

-- The workspace that this schema mirrors, and the corpus build that it holds.
CREATE TABLE mirrored_workspace (
    only_row    boolean PRIMARY KEY DEFAULT true CHECK (only_row),
    name        text NOT NULL,
    corpus_seal text NOT NULL DEFAULT ''
);

-- A seal stands for everything that a paper's rows were made from.
CREATE TABLE mirrored_papers (
    paper_id text PRIMARY KEY,
    seal     text NOT NULL
);

CREATE TABLE papers (
    paper_id         text NOT NULL,
    state            text GENERATED ALWAYS AS (payload->>'state') STORED,
    title            text GENERATED ALWAYS AS (payload->>'title') STORED,
    authors          jsonb GENERATED ALWAYS AS (payload->'authors') STORED,
    year             integer GENERATED ALWAYS AS ((payload->>'year')::integer) STORED,
    venue            text GENERATED ALWAYS AS (payload->>'venue') STORED,
    doi              text GENERATED ALWAYS AS (payload->>'doi') STORED,
    licence          text GENERATED ALWAYS AS (payload->>'licence') STORED,
    analyst_kind     text GENERATED ALWAYS AS (payload->>'analyst_kind') STORED,
    verdict          text GENERATED ALWAYS AS (payload->>'verdict') STORED,
    support_index    double precision GENERATED ALWAYS AS ((payload->>'support_index')::double precision) STORED,
    core_index       double precision GENERATED ALWAYS AS ((payload->>'core_index')::double precision) STORED,
    rubric_score     double precision GENERATED ALWAYS AS ((payload->>'rubric_score')::double precision) STORED,
    checks_run       boolean GENERATED ALWAYS AS ((payload->>'checks_run')::boolean) STORED,
    retracted        boolean GENERATED ALWAYS AS ((payload->>'retracted')::boolean) STORED,
    correction_count integer GENERATED ALWAYS AS ((payload->>'correction_count')::integer) STORED,
    payload          jsonb NOT NULL,
    updated_at       timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id)
);

CREATE TABLE claims (
    paper_id    text NOT NULL,
    claim_id    text GENERATED ALWAYS AS (payload->>'id') STORED,
    statement   text GENERATED ALWAYS AS (payload->>'statement') STORED,
    claim_type  text GENERATED ALWAYS AS (payload->>'type') STORED,
    role        text GENERATED ALWAYS AS (payload->>'role') STORED,
    rating      text GENERATED ALWAYS AS (payload->'support'->>'rating') STORED,
    page        integer GENERATED ALWAYS AS ((payload->'location'->>'page')::integer) STORED,
    quote       text GENERATED ALWAYS AS (payload->>'quote') STORED,
    quote_match text GENERATED ALWAYS AS (payload->>'quote_match') STORED,
    issue_ids   jsonb GENERATED ALWAYS AS (payload->'issue_ids') STORED,
    payload     jsonb NOT NULL,
    updated_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id, claim_id)
);

CREATE TABLE issues (
    paper_id    text NOT NULL,
    issue_id    text GENERATED ALWAYS AS (payload->>'id') STORED,
    title       text GENERATED ALWAYS AS (payload->>'title') STORED,
    severity    text GENERATED ALWAYS AS (payload->>'severity') STORED,
    category    text GENERATED ALWAYS AS (payload->>'category') STORED,
    description text GENERATED ALWAYS AS (payload->>'description') STORED,
    page        integer GENERATED ALWAYS AS ((payload->'location'->>'page')::integer) STORED,
    quote       text GENERATED ALWAYS AS (payload->>'quote') STORED,
    quote_match text GENERATED ALWAYS AS (payload->>'quote_match') STORED,
    claim_ids   jsonb GENERATED ALWAYS AS (payload->'claim_ids') STORED,
    check_ids   jsonb GENERATED ALWAYS AS (payload->'check_ids') STORED,
    payload     jsonb NOT NULL,
    updated_at  timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id, issue_id)
);

CREATE TABLE checks (
    paper_id         text NOT NULL,
    check_id         text GENERATED ALWAYS AS (payload->>'id') STORED,
    kind             text GENERATED ALWAYS AS (payload->>'check') STORED,
    status           text GENERATED ALWAYS AS (payload->>'status') STORED,
    reported         text GENERATED ALWAYS AS (payload->>'reported') STORED,
    result           text GENERATED ALWAYS AS (payload->>'result') STORED,
    recomputed       double precision GENERATED ALWAYS AS ((payload->>'recomputed')::double precision) STORED,
    decision_error   boolean GENERATED ALWAYS AS ((payload->>'decision_error')::boolean) STORED,
    recomputed_by_us boolean GENERATED ALWAYS AS ((payload->>'recomputed_by_us')::boolean) STORED,
    page             integer GENERATED ALWAYS AS ((payload->'location'->>'page')::integer) STORED,
    quote            text GENERATED ALWAYS AS (payload->>'quote') STORED,
    quote_match      text GENERATED ALWAYS AS (payload->>'quote_match') STORED,
    payload          jsonb NOT NULL,
    updated_at       timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id, check_id)
);

CREATE TABLE structured_papers (
    paper_id        text NOT NULL,
    payload         jsonb NOT NULL,
    producer_run_id text NOT NULL DEFAULT 'unknown',
    schema_version  text NOT NULL DEFAULT 'v1',
    created_at      timestamptz NOT NULL DEFAULT now(),
    updated_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id)
);

CREATE TABLE structured_blocks (
    block_id        text GENERATED ALWAYS AS (payload->>'block_id') STORED,
    paper_id        text NOT NULL,
    content_hash    text GENERATED ALWAYS AS (payload->>'content_hash') STORED,
    block_order     integer GENERATED ALWAYS AS ((payload->>'order')::integer) STORED,
    section_path    jsonb GENERATED ALWAYS AS (payload->'section_path') STORED,
    section_type    text GENERATED ALWAYS AS (payload->>'section_type') STORED,
    content_kind    text GENERATED ALWAYS AS (payload->>'content_kind') STORED,
    text            text GENERATED ALWAYS AS (payload->>'text') STORED,
    payload         jsonb NOT NULL,
    producer_run_id text NOT NULL DEFAULT 'unknown',
    schema_version  text NOT NULL DEFAULT 'v1',
    created_at      timestamptz NOT NULL DEFAULT now(),
    updated_at      timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (block_id)
);
CREATE INDEX ON structured_blocks (paper_id);

CREATE TABLE paper_classifications (
    paper_id                  text NOT NULL,
    paper_family              text GENERATED ALWAYS AS (payload->>'paper_family') STORED,
    paper_type                text GENERATED ALWAYS AS (payload->>'paper_type') STORED,
    evidence_generation_mode  text GENERATED ALWAYS AS (payload->>'evidence_generation_mode') STORED,
    has_original_experiments  boolean GENERATED ALWAYS AS ((payload->>'has_original_experiments')::boolean) STORED,
    has_systematic_search     boolean GENERATED ALWAYS AS ((payload->>'has_systematic_search')::boolean) STORED,
    has_meta_analysis         boolean GENERATED ALWAYS AS ((payload->>'has_meta_analysis')::boolean) STORED,
    classification_confidence double precision GENERATED ALWAYS AS ((payload->>'classification_confidence')::double precision) STORED,
    payload                   jsonb NOT NULL,
    producer_run_id           text NOT NULL DEFAULT 'unknown',
    schema_version            text NOT NULL DEFAULT 'v1',
    created_at                timestamptz NOT NULL DEFAULT now(),
    updated_at                timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id, producer_run_id)
);

CREATE TABLE experiment_maps (
    experiment_map_id  text GENERATED ALWAYS AS (payload->>'experiment_map_id') STORED,
    paper_id           text NOT NULL,
    experiment_scopes  jsonb GENERATED ALWAYS AS (payload->'experiment_scopes') STORED,
    unmapped_block_ids jsonb GENERATED ALWAYS AS (payload->'unmapped_block_ids') STORED,
    payload            jsonb NOT NULL,
    producer_run_id    text NOT NULL DEFAULT 'unknown',
    schema_version     text NOT NULL DEFAULT 'v1',
    created_at         timestamptz NOT NULL DEFAULT now(),
    updated_at         timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (experiment_map_id)
);
CREATE INDEX ON experiment_maps (paper_id);

CREATE TABLE canonical_evidence (
    canonical_evidence_id  text GENERATED ALWAYS AS (payload->>'canonical_evidence_id') STORED,
    paper_id               text NOT NULL,
    experiment_map_id      text GENERATED ALWAYS AS (payload->>'experiment_map_id') STORED,
    experiment_scope_id    text GENERATED ALWAYS AS (payload->>'experiment_scope_id') STORED,
    study_id               text GENERATED ALWAYS AS (payload->>'study_id') STORED,
    evidence_type          text GENERATED ALWAYS AS (payload->>'evidence_type') STORED,
    evidence_role_in_paper text GENERATED ALWAYS AS (payload->>'evidence_role_in_paper') STORED,
    assertion_type         text GENERATED ALWAYS AS (payload->>'assertion_type') STORED,
    organism               text GENERATED ALWAYS AS (payload->>'organism') STORED,
    effect_direction       text GENERATED ALWAYS AS (payload->>'effect_direction') STORED,
    evidence_text          text GENERATED ALWAYS AS (payload->>'evidence_text') STORED,
    source_block_ids       jsonb GENERATED ALWAYS AS (payload->'source_block_ids') STORED,
    observations           jsonb GENERATED ALWAYS AS (payload->'observations') STORED,
    quantitative_data      jsonb GENERATED ALWAYS AS (payload->'quantitative_data') STORED,
    payload                jsonb NOT NULL,
    producer_run_id        text NOT NULL DEFAULT 'unknown',
    schema_version         text NOT NULL DEFAULT 'v1',
    created_at             timestamptz NOT NULL DEFAULT now(),
    updated_at             timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (canonical_evidence_id)
);
CREATE INDEX ON canonical_evidence (paper_id);

CREATE TABLE exposure_registry (
    exposure_id        text GENERATED ALWAYS AS (payload->>'exposure_id') STORED,
    canonical_name     text GENERATED ALWAYS AS (payload->>'canonical_name') STORED,
    display_name       text GENERATED ALWAYS AS (payload->>'display_name') STORED,
    exposure_type      text GENERATED ALWAYS AS (payload->>'exposure_type') STORED,
    aliases            jsonb GENERATED ALWAYS AS (payload->'aliases') STORED,
    parent_exposure_id text GENERATED ALWAYS AS (payload->>'parent_exposure_id') STORED,
    definition         text GENERATED ALWAYS AS (payload->>'definition') STORED,
    status             text GENERATED ALWAYS AS (payload->>'status') STORED,
    created_by         text GENERATED ALWAYS AS (payload->>'created_by') STORED,
    confidence         text GENERATED ALWAYS AS (payload->>'confidence') STORED,
    payload            jsonb NOT NULL,
    updated_at         timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (exposure_id),
    UNIQUE (canonical_name) DEFERRABLE INITIALLY DEFERRED
);

CREATE TABLE outcome_registry (
    outcome_id        text GENERATED ALWAYS AS (payload->>'outcome_id') STORED,
    canonical_name    text GENERATED ALWAYS AS (payload->>'canonical_name') STORED,
    display_name      text GENERATED ALWAYS AS (payload->>'display_name') STORED,
    outcome_type      text GENERATED ALWAYS AS (payload->>'outcome_type') STORED,
    aliases           jsonb GENERATED ALWAYS AS (payload->'aliases') STORED,
    parent_outcome_id text GENERATED ALWAYS AS (payload->>'parent_outcome_id') STORED,
    definition        text GENERATED ALWAYS AS (payload->>'definition') STORED,
    status            text GENERATED ALWAYS AS (payload->>'status') STORED,
    created_by        text GENERATED ALWAYS AS (payload->>'created_by') STORED,
    confidence        text GENERATED ALWAYS AS (payload->>'confidence') STORED,
    payload           jsonb NOT NULL,
    updated_at        timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (outcome_id),
    UNIQUE (canonical_name) DEFERRABLE INITIALLY DEFERRED
);

CREATE TABLE evidence_projections (
    projection_id           text GENERATED ALWAYS AS (payload->>'projection_id') STORED,
    build_id                text GENERATED ALWAYS AS (payload->>'build_id') STORED,
    canonical_evidence_id   text GENERATED ALWAYS AS (payload->>'canonical_evidence_id') STORED,
    paper_id                text GENERATED ALWAYS AS (payload->>'paper_id') STORED,
    study_id                text GENERATED ALWAYS AS (payload->>'study_id') STORED,
    exposure_id             text GENERATED ALWAYS AS (payload->>'exposure_id') STORED,
    outcome_id              text GENERATED ALWAYS AS (payload->>'outcome_id') STORED,
    organism                text GENERATED ALWAYS AS (payload->>'organism') STORED,
    population_scope        text GENERATED ALWAYS AS (payload->>'population_scope') STORED,
    context_identity        jsonb GENERATED ALWAYS AS (payload->'context_identity') STORED,
    effect_direction        text GENERATED ALWAYS AS (payload->>'effect_direction') STORED,
    study_design            text GENERATED ALWAYS AS (payload->>'study_design') STORED,
    evidence_rank           text GENERATED ALWAYS AS (payload->>'evidence_rank') STORED,
    aggregation_weight      double precision GENERATED ALWAYS AS ((payload->>'aggregation_weight')::double precision) STORED,
    rag_use                 text GENERATED ALWAYS AS (payload->>'rag_use') STORED,
    causal_language_allowed boolean GENERATED ALWAYS AS ((payload->>'causal_language_allowed')::boolean) STORED,
    requires_caveat         boolean GENERATED ALWAYS AS ((payload->>'requires_caveat')::boolean) STORED,
    rank_reason             text GENERATED ALWAYS AS (payload->>'rank_reason') STORED,
    projection_status       text GENERATED ALWAYS AS (payload->>'projection_status') STORED,
    payload                 jsonb NOT NULL,
    created_at              timestamptz NOT NULL DEFAULT now(),
    updated_at              timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (projection_id)
);
CREATE INDEX ON evidence_projections (paper_id);

CREATE TABLE general_evidence (
    general_evidence_id     text GENERATED ALWAYS AS (payload->>'general_evidence_id') STORED,
    build_id                text GENERATED ALWAYS AS (payload->>'build_id') STORED,
    exposure_id             text GENERATED ALWAYS AS (payload->>'exposure_id') STORED,
    outcome_id              text GENERATED ALWAYS AS (payload->>'outcome_id') STORED,
    organism                text GENERATED ALWAYS AS (payload->>'organism') STORED,
    population_scope        text GENERATED ALWAYS AS (payload->>'population_scope') STORED,
    context_identity        jsonb GENERATED ALWAYS AS (payload->'context_identity') STORED,
    question                text GENERATED ALWAYS AS (payload->>'question') STORED,
    dominant_direction      text GENERATED ALWAYS AS (payload->>'dominant_direction') STORED,
    consensus_level         text GENERATED ALWAYS AS (payload->>'consensus_level') STORED,
    paper_count             integer GENERATED ALWAYS AS ((payload->>'paper_count')::integer) STORED,
    study_count             integer GENERATED ALWAYS AS ((payload->>'study_count')::integer) STORED,
    evidence_count          integer GENERATED ALWAYS AS ((payload->>'evidence_count')::integer) STORED,
    recommendation_use      text GENERATED ALWAYS AS (payload->>'recommendation_use') STORED,
    causal_language_allowed boolean GENERATED ALWAYS AS ((payload->>'causal_language_allowed')::boolean) STORED,
    requires_caveat         boolean GENERATED ALWAYS AS ((payload->>'requires_caveat')::boolean) STORED,
    conclusion_claim        text GENERATED ALWAYS AS (payload->>'conclusion_claim') STORED,
    conclusion_status       text GENERATED ALWAYS AS (payload->>'conclusion_status') STORED,
    status                  text GENERATED ALWAYS AS (payload->>'status') STORED,
    payload                 jsonb NOT NULL,
    created_at              timestamptz NOT NULL DEFAULT now(),
    updated_at              timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (general_evidence_id)
);

CREATE TABLE general_evidence_support (
    general_evidence_id text REFERENCES general_evidence ON DELETE CASCADE,
    projection_id       text REFERENCES evidence_projections ON DELETE CASCADE,
    support_role        text,
    PRIMARY KEY (general_evidence_id, projection_id, support_role)
);
CREATE INDEX ON general_evidence_support (projection_id);

-- A workspace keeps no history and no times, so there is one run, and the columns that would describe it are null.
CREATE TABLE paper_pipeline_state (
    pipeline_state_id text GENERATED ALWAYS AS (paper_id || ':' || (payload->>'stage')) STORED,
    paper_id          text NOT NULL,
    run_id            text NOT NULL DEFAULT 'current',
    attempt_number    integer NOT NULL DEFAULT 1,
    pipeline_name     text NOT NULL DEFAULT 'paperaudit',
    stage             text GENERATED ALWAYS AS (payload->>'stage') STORED,
    status            text GENERATED ALWAYS AS (payload->>'status') STORED,
    pipeline_version  text GENERATED ALWAYS AS (payload->>'pipeline_version') STORED,
    artifact_path     text GENERATED ALWAYS AS (payload->>'artifact_path') STORED,
    error_code        text GENERATED ALWAYS AS (payload->>'error_code') STORED,
    error_message     text GENERATED ALWAYS AS (payload->>'error_message') STORED,
    execution_mode    text,
    input_scope       jsonb,
    metadata          jsonb,
    started_at        timestamptz,
    ended_at          timestamptz,
    payload           jsonb NOT NULL,
    updated_at        timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (pipeline_state_id),
    UNIQUE (paper_id, run_id, stage, attempt_number)
);

CREATE TABLE paper_processing_state (
    paper_id                 text NOT NULL,
    overall_status           text GENERATED ALWAYS AS (payload->>'overall_status') STORED,
    current_stage            text GENERATED ALWAYS AS (payload->>'current_stage') STORED,
    last_successful_stage    text GENERATED ALWAYS AS (payload->>'last_successful_stage') STORED,
    next_stage               text GENERATED ALWAYS AS (payload->>'next_stage') STORED,
    blocked_reason           text GENERATED ALWAYS AS (payload->>'blocked_reason') STORED,
    last_error_code          text GENERATED ALWAYS AS (payload->>'last_error_code') STORED,
    last_error_message       text GENERATED ALWAYS AS (payload->>'last_error_message') STORED,
    paper_family             text GENERATED ALWAYS AS (payload->>'paper_family') STORED,
    is_processable           boolean GENERATED ALWAYS AS ((payload->>'is_processable')::boolean) STORED,
    is_complete              boolean GENERATED ALWAYS AS ((payload->>'is_complete')::boolean) STORED,
    is_ready_for_export      boolean GENERATED ALWAYS AS ((payload->>'is_ready_for_export')::boolean) STORED,
    has_pdf                  boolean GENERATED ALWAYS AS ((payload->>'has_pdf')::boolean) STORED,
    has_markdown             boolean GENERATED ALWAYS AS ((payload->>'has_markdown')::boolean) STORED,
    has_structured_paper     boolean GENERATED ALWAYS AS ((payload->>'has_structured_paper')::boolean) STORED,
    has_structured_blocks    boolean GENERATED ALWAYS AS ((payload->>'has_structured_blocks')::boolean) STORED,
    has_paper_classification boolean GENERATED ALWAYS AS ((payload->>'has_paper_classification')::boolean) STORED,
    has_experiment_map       boolean GENERATED ALWAYS AS ((payload->>'has_experiment_map')::boolean) STORED,
    has_canonical_evidence   boolean GENERATED ALWAYS AS ((payload->>'has_canonical_evidence')::boolean) STORED,
    is_exported              boolean GENERATED ALWAYS AS ((payload->>'is_exported')::boolean) STORED,
    payload                  jsonb NOT NULL,
    updated_at               timestamptz NOT NULL DEFAULT now(),
    PRIMARY KEY (paper_id)
);
