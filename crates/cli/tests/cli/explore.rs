//! `lifeworks rule --explore`
