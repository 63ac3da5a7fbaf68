//! `minpush serve`: one local page to play, edit and solve in.

mod app;
mod assets;
mod http;
mod reply;
mod room;
mod searches;

use std::io::{self, ErrorKind, Write};
use std::net::{Ipv4Addr, TcpListener};
use std::path::Path;

use minpush::page::{self, Limits};

use crate::args::ServeArgs;
use crate::exit::{Exit, Failure};
use crate::machine::Budget;
use crate::source;
use app::App;
use room::Room;
use searches::Searches;

/// One request may take this part of the memory.
const REQUEST_SHARE: usize = 6;
/// As much again is kept for bodies, replies on their way, and the starting levels. Searches have the rest.
const KEPT_FOR_REQUESTS: usize = 2;
/// How many of the longest requests may be held at once.
const HELD_BODIES: usize = 4;

pub fn run(args: &ServeArgs) -> Result<Exit, Failure> {
    let Budget { threads, memory } = args.machine.budget();
    let limits = Limits::within(memory / REQUEST_SHARE);
    let levels = starting_levels(args, limits)?.into();
    let listener =
        TcpListener::bind((Ipv4Addr::LOCALHOST, args.port)).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => Failure::new(format_args!(
                "port {} is in use; choose another with --port N, or any free one with --port 0",
                args.port
            )),
            _ => Failure::about(format_args!("cannot listen on port {}", args.port), error),
        })?;
    let (solves, hints) = Searches::pair(threads, memory - KEPT_FOR_REQUESTS * limits.bytes());
    let bodies = Room::new(HELD_BODIES * limits.request_bytes());
    // The extra is for replies that are slow to leave, which must not hold up the largest request.
    let work = Room::new(limits.bytes() + HELD_BODIES * limits.request_bytes());
    writeln!(io::stdout(), "Open http://{}/ in a browser. Ctrl-C stops the server.", listener.local_addr()?)?;
    let Err(error) = http::serve(listener, App { levels, limits, bodies, work, solves, hints });
    Err(Failure::about("cannot serve", error))
}

fn starting_levels(args: &ServeArgs, limits: Limits) -> Result<String, Failure> {
    let Some(path) = args.file.as_deref() else {
        return page::read("Samples", page::SAMPLES.as_bytes()).map_err(Failure::new);
    };
    let name = source::name(path.file_name().map_or(path, Path::new));
    page::read_within(&name, &mut source::open(path)?, |input| args.format.reader(input), limits)
        .map_err(|error| Failure::about(source::name(path), error))
}
