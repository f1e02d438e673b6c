ALTER TABLE issues ADD COLUMN kind text GENERATED ALWAYS AS (payload->>'kind') STORED;

ALTER TABLE checks ADD COLUMN outcome text GENERATED ALWAYS AS (payload->>'outcome') STORED;
