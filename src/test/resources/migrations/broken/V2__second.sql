CREATE TABLE second (id integer);
SELECT no_such_function();
