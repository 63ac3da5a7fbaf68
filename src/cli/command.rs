//! The commands. Their flags are in `args`, or with the command if no other shares them.

use clap::{Parser, Subcommand};

#[cfg(feature = "serve")]
use crate::args::ServeArgs;
use crate::args::{CheckArgs, ConvertArgs, OptimizeArgs, ShowArgs, SolveArgs, VerifyArgs};
use crate::examples::{examples, main_examples};
use crate::generate::GenerateArgs;

/// Finds the least number of pushes that solves a Sokoban level, and proves it.
#[derive(Parser)]
#[command(name = "minpush", version, after_help = main_examples())]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Solve levels
    #[command(after_help = examples("solve"))]
    Solve(SolveArgs),
    /// Replay solutions, and count their pushes and moves
    #[command(after_help = examples("verify"))]
    Verify(VerifyArgs),
    /// Solve levels, starting from solutions at hand
    #[command(after_help = examples("optimize"))]
    Optimize(OptimizeArgs),
    /// Verify certificates, trusting only the board in each
    #[command(after_help = examples("check"))]
    Check(CheckArgs),
    /// Find where attempts went wrong: the first wasted step, the first fatal one and the regret
    #[command(after_help = examples("grade"))]
    Grade(crate::grade::GradeArgs),
    /// Measure levels, and find duplicates, needless cells and the boxes to blame
    #[command(after_help = examples("analyze"))]
    Analyze(crate::analyze::AnalyzeArgs),
    /// Write levels in another format
    #[command(after_help = examples("convert"))]
    Convert(ConvertArgs),
    /// Make levels with proved least pushes and moves, or tests for a one-box program
    #[command(after_help = examples("generate"))]
    Generate(GenerateArgs),
    /// Find a small input on which a program for HDU 1254, LeetCode 1263 or POJ 1475 fails, and the likely cause
    #[command(after_help = examples("test"))]
    Test(crate::test::TestArgs),
    /// Show a solution, an attempt, many levels or a proof, in the terminal or as SVG, PNG or GIF
    #[command(after_help = examples("show"))]
    Show(ShowArgs),
    /// Start a local page to play, edit and solve levels in
    #[cfg(feature = "serve")]
    #[command(after_help = examples("serve"))]
    Serve(ServeArgs),
    /// Write a shell's completion script
    #[command(after_help = examples("completions"))]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Write the manual page
    #[command(after_help = examples("man"))]
    Man,
    /// Print the licences of the program, and of the font and data in it
    #[command(after_help = examples("licenses"))]
    Licenses,
}
