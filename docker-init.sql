-- Run once by docker-compose.yml's server. lexdb gets an ordinary role, which cannot end other connections.
\getenv password POSTGRES_PASSWORD
create role lexdb login password :'password';
create database lexdb owner lexdb;
alter role current_user password null;  -- the superuser can then connect only from within the container
\connect lexdb
revoke execute on function pg_terminate_backend, pg_cancel_backend from public;
