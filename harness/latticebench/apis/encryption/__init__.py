"""Public-key encryption of a message of fixed length."""

from latticebench.catalog.apis import Api

API = Api(
    __name__,
    operations={
        "keygen": ("keypair", "keygeneration", "gen", "kg"),
        "encrypt": ("enc", "encryption"),
        "decrypt": ("dec", "decryption"),
    },
    keys={"encrypt": "pk", "decrypt": "sk"},
    public=("pk", "ct"),
)
