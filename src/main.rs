fn main() -> std::process::ExitCode {
    dicewise::main()
}
