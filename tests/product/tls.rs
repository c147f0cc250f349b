//! Which gateways the bot will tell its token to.

use std::process::Stdio;

use openssl::asn1::Asn1Time;
use openssl::ec::{EcGroup, EcKey};
use openssl::hash::MessageDigest;
use openssl::nid::Nid;
use openssl::pkey::PKey;
use openssl::x509::extension::SubjectAlternativeName;
use openssl::x509::{X509, X509Name};
use tokio::io::AsyncReadExt;
use tokio::net::TcpListener;
use tokio::process::Command;
use tokio_native_tls::TlsAcceptor;
use tokio_native_tls::native_tls::{self, Identity};

use super::stand_in::Bot;

/// A certificate for `address` that signs itself, and its key, both in PEM.
fn certificate(address: &str) -> (Vec<u8>, Vec<u8>) {
    let curve = EcGroup::from_curve_name(Nid::X9_62_PRIME256V1).unwrap();
    let key = PKey::from_ec_key(EcKey::generate(&curve).unwrap()).unwrap();
    let mut name = X509Name::builder().unwrap();
    name.append_entry_by_text("CN", "stand-in").unwrap();
    let (name, mut draft) = (name.build(), X509::builder().unwrap());
    draft.set_version(2).unwrap();
    draft.set_subject_name(&name).unwrap();
    draft.set_issuer_name(&name).unwrap();
    draft.set_pubkey(&key).unwrap();
    draft.set_not_before(&Asn1Time::days_from_now(0).unwrap()).unwrap();
    draft.set_not_after(&Asn1Time::days_from_now(1).unwrap()).unwrap();
    let names = SubjectAlternativeName::new().ip(address).build(&draft.x509v3_context(None, None)).unwrap();
    draft.append_extension(names).unwrap();
    draft.sign(&key, MessageDigest::sha256()).unwrap();
    (draft.build().to_pem().unwrap(), key.private_key_to_pem_pkcs8().unwrap())
}

/// Whether the bot speaks to a gateway on loopback whose certificate is for `address`.
async fn speaks_to(address: &str, is_trusted: bool) -> bool {
    let (mut bot, gateway) = (Bot::stopped().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
    let (chain, key) = certificate(address);
    if is_trusted {
        std::fs::write(bot.folder.path().join("roots.pem"), &chain).unwrap();
        bot.settings.push(("SSL_CERT_FILE", "roots.pem".to_owned()));
    }
    bot.state().other_gateway = Some(format!("wss://{}", gateway.local_addr().unwrap()));
    let mut process = Command::from(bot.command()).stderr(Stdio::null()).kill_on_drop(true).spawn().unwrap();
    let (connection, _) = tokio::select! {
        accepted = gateway.accept() => accepted.unwrap(),
        status = process.wait() => panic!("the bot ended with {status:?}"),
    };
    let acceptor = native_tls::TlsAcceptor::new(Identity::from_pkcs8(&chain, &key).unwrap()).unwrap();
    let Ok(mut secured) = TlsAcceptor::from(acceptor).accept(connection).await else { return false };
    let mut opening = [0; 3];
    secured.read_exact(&mut opening).await.is_ok() && opening == *b"GET"
}

#[tokio::test]
async fn a_gateway_needs_a_trusted_certificate_in_its_own_name() {
    assert!(speaks_to("127.0.0.1", true).await);
    assert!(!speaks_to("127.0.0.1", false).await);
    assert!(!speaks_to("127.0.0.2", true).await);
}

/// Cargo applies a patch only in a checkout, and not to a packaged crate.
#[test]
fn every_way_of_installing_gets_the_same_crates() {
    assert!(!include_str!("../../Cargo.toml").contains("[patch"));
    assert!(!include_str!("../../Cargo.lock").contains("name = \"rustls-webpki\""));
}
