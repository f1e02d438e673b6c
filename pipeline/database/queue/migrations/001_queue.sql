-- A build renews its row while it runs. One that has stopped doing so is swept away with its jobs.
CREATE TABLE builds (
    build   text PRIMARY KEY,
    seen_at timestamptz NOT NULL
);

-- A worker renews its row, and with it the lease on the jobs that it lists.
CREATE TABLE workers (
    worker  text PRIMARY KEY,
    build   text NOT NULL,
    program text NOT NULL,
    ocr     boolean NOT NULL,
    jobs    bigint[] NOT NULL,
    seen_at timestamptz NOT NULL
);

-- A row appears when a worker starts on a job, and gains the answer when it ends.
CREATE TABLE tries (
    job_id bigint PRIMARY KEY,
    build  text NOT NULL,
    answer bytea
);
