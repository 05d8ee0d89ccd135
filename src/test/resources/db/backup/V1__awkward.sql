CREATE TABLE hen (
    id      bigint GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    egg_id  integer,
    "order" text,
    weight  double precision,
    doubled double precision GENERATED ALWAYS AS (2 * weight) STORED,
    mark    bytea
);
CREATE TABLE egg (id serial PRIMARY KEY, hen_id bigint REFERENCES hen);
ALTER TABLE hen ADD FOREIGN KEY (egg_id) REFERENCES egg;

CREATE TABLE tally (eggs integer NOT NULL);
INSERT INTO tally VALUES (0);

CREATE FUNCTION count_egg() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
    INSERT INTO tally VALUES (1);
    RETURN NULL;
END
$$;
CREATE TRIGGER laid AFTER INSERT ON egg FOR EACH ROW EXECUTE FUNCTION count_egg();
