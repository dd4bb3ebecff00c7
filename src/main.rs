fn main() -> std::process::ExitCode { rulestack::cli::main(|_| Ok(())) }
