commit;

-- Waiting for the disk costs nothing now, while other threads are labelling.
checkpoint;

begin;
