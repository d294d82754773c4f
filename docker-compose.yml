# A PostgreSQL for lexdb, and with `--profile dask` a cluster. See docs/operations.md.
services:
  postgres:
    image: postgres:17
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password and set POSTGRES_PASSWORD}
    command: ["postgres", "-c", "max_wal_size=2GB", "-c", "work_mem=64MB"]
    shm_size: 256mb
    ports:
      - "127.0.0.1:${POSTGRES_PORT:-5432}:5432"
    volumes:
      - postgres:/var/lib/postgresql/data
      - ./docker-init.sql:/docker-entrypoint-initdb.d/lexdb.sql:ro
    healthcheck:
      test: ["CMD", "pg_isready", "-h", "127.0.0.1", "-U", "lexdb", "-d", "lexdb"]
      interval: 5s
      retries: 12

  # Whoever can reach a Dask scheduler can run code on its workers, so it is published on loopback alone.
  scheduler:
    profiles: [dask]
    build: .
    command: ["dask", "scheduler", "--no-dashboard"]
    networks: [dask]
    ports:
      - "127.0.0.1:8786:8786"

  worker:
    profiles: [dask]
    build: .
    command: ["dask", "worker", "tcp://scheduler:8786", "--nthreads", "1", "--no-dashboard"]
    environment:
      POLARS_MAX_THREADS: "1"
    networks: [dask]
    depends_on: [scheduler]
    deploy:
      replicas: 2

networks:
  dask:

volumes:
  postgres:
