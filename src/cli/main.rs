//! The `minpush` command.

mod allowance;
mod analyze;
mod answers;
mod args;
mod check;
mod command;
mod convert;
mod examples;
mod exit;
mod generate;
mod grade;
mod in_order;
mod inputs;
mod json;
mod machine;
mod manual;
mod moves;
mod optimize;
mod picture;
mod progress;
mod replace;
#[cfg(feature = "serve")]
mod serve;
mod show;
mod solve;
mod source;
mod splice;
mod stop;
mod terminal;
mod test;
mod values;
mod verify;

use std::process::ExitCode;

use clap::Parser;

use command::{Cli, Command};
use optimize::Given;

fn main() -> ExitCode {
    #[cfg(feature = "tuning")]
    if let Err(cause) = minpush::tuning::set(&std::env::var("MINPUSH_TUNING").unwrap_or_default()) {
        clap::Error::raw(clap::error::ErrorKind::InvalidValue, format!("MINPUSH_TUNING: {cause}\n")).exit();
    }
    stop::catch_file_size_limit();
    let result = match Cli::parse().command {
        Command::Solve(args) => solve::run(args, None),
        Command::Optimize(args) => Given::read(&args).and_then(|given| solve::run(args.solve, Some(given))),
        Command::Verify(args) => verify::run(&args),
        Command::Check(args) => check::run(&args),
        Command::Grade(args) => grade::run(&args),
        Command::Analyze(args) => analyze::run(&args),
        Command::Convert(args) => convert::run(&args),
        Command::Generate(args) => generate::run(&args),
        Command::Test(args) => test::run(&args),
        Command::Show(args) => show::run(&args),
        #[cfg(feature = "serve")]
        Command::Serve(args) => serve::run(&args),
        Command::Completions { shell } => manual::completions(shell),
        Command::Man => manual::man(),
        Command::Licenses => manual::licenses(),
    };
    result.unwrap_or_else(exit::Failure::report).into()
}
