//! `minpush completions` and `minpush man`, made from the argument definitions, and `minpush licenses`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, bold, roman};

use crate::command::Cli;
use crate::examples::examples_of;
use crate::exit::{Exit, Failure};

const EXIT_STATUS: [(&str, &str); 4] = [
    ("0", "Every level has a solution, or a proof that there is none."),
    ("1", "A level is unknown, a count is not proved, or a solution is rejected."),
    ("2", "A level is invalid, a file is unreadable, or the usage is bad."),
    ("130", "Ctrl-C stopped the run. Other signals likewise give 128 plus their number."),
];

pub fn licenses() -> Result<Exit, Failure> {
    let own = "minpush is under the MIT licence or the Apache License 2.0, at your choice.";
    let (mit, others) = (include_str!("../../LICENSE-MIT"), include_str!("../../LICENSE-THIRD-PARTY"));
    write!(io::stdout(), "{own}\n\n{mit}\n{others}")?;
    Ok(Exit::Success)
}

pub fn completions(shell: Shell) -> Result<Exit, Failure> {
    // The generator panics if a write fails, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "minpush", &mut script);
    io::stdout().write_all(&script)?;
    Ok(Exit::Success)
}

/// One page, with a section for each command.
pub fn man() -> Result<Exit, Failure> {
    let mut root = Cli::command().disable_help_subcommand(true);
    root.build();
    let (mut page, main) = (Vec::new(), Man::new(root.clone()));
    for render in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        render(&main, &mut page)?;
    }
    for command in root.get_subcommands() {
        let (name, man) = (command.get_name(), Man::new(command.clone()));
        let mut body = Vec::new();
        for render in
            [Man::render_synopsis_section, Man::render_description_section, Man::render_options_section]
        {
            render(&man, &mut body)?;
        }
        body.extend(list(
            "EXAMPLES",
            examples_of(name).map(|(line, purpose)| (format!("minpush {line}"), *purpose)),
        ));
        let body = String::from_utf8_lossy(&body).replace("\n.SH ", "\n.SS ");
        write!(page, ".SH \"MINPUSH {}\"\n{body}", name.to_uppercase())?;
    }
    page.extend(list(
        "EXIT STATUS",
        EXIT_STATUS.into_iter().map(|(code, meaning)| (code.to_owned(), meaning)),
    ));
    io::stdout().write_all(&page)?;
    Ok(Exit::Success)
}

fn list<'a>(heading: &str, items: impl Iterator<Item = (String, &'a str)>) -> Vec<u8> {
    let mut roff = Roff::new();
    roff.control("SH", [heading]);
    for (term, meaning) in items {
        roff.control("TP", []).text([bold(term)]).text([roman(meaning)]);
    }
    roff.render().into_bytes()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_command_has_examples_and_they_parse() {
        for command in Cli::command().get_subcommands() {
            assert!(examples_of(command.get_name()).count() > 0, "{}", command.get_name());
            for (line, _) in examples_of(command.get_name()) {
                let words =
                    line.split(' ').take_while(|&word| word != ">").map(|word| word.trim_matches('\''));
                Cli::command().try_get_matches_from(["minpush"].into_iter().chain(words)).unwrap();
            }
        }
    }
}
