fn main() {
    println!("cargo:rerun-if-changed=../squares");
    cc::Build::new()
        .cuda(true)
        .file("../squares/squares.cu")
        .compile("squares");
}
