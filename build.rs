fn main() {
    // The migrations are embedded, so a new one must rebuild the program.
    println!("cargo:rerun-if-changed=migrations");
}
