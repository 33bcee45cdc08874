"""SHA-256 of each set's known-answer file: 100 records from NIST's generator.

The round-3 files are the Saber team's. The others are the output of the Saber+ authors' code, of
the round-1 code, and of the Saber team's Cortex-M0 code.
"""

DIGESTS = {
    "firesaber": "f1cbf649d410da9fdb32dfeb7963b2b6e91c199c3e7208ed487116aa1462978a",
    "firesaber-90s": "1cc2e50b7c3953106fae6d43db312b55f15ae61a3fc01f067534fe58a4acbdb7",
    "firesaber-plus1": "630258a00844e07441f98f2a7ec927468422cc70128b0f65202108bbaa750aca",
    "firesaber-plus2": "9145ecece5970dd4078c1abec60eff871b744bf8a459893838d91f3643a5cdd3",
    "firesaber-plus3": "bc520d87f62f59ac37810ef5d7015da1431ad3c009dbc41f6b48b0bde136d9c8",
    "lightsaber": "d15eabf67e7a00aa1429369d2dd3c54a091c3bc33c733a7c50963b4d3b68f347",
    "lightsaber-90s": "e333117c69d2581e5db8ba617d582ac3608831b10e898a26615b81cdac056815",
    "lightsaber-plus1": "5aebb02fbe394324d2d173afa45ec9ae2492f5f57318d3176fa222986b7c0aca",
    "lightsaber-plus2": "c8e0d5b75887110307b63c1fdbada0409a6a8bb4056956e73ee90bbc75533993",
    "lightsaber-plus3": "a4c699cc1716e5be65005a54bf4d80a7a76d0675af230f3c462f643d17d04183",
    "saber": "4066d962d8e71dad0b389d321771dd509cd273ec266e032029995516fb351053",
    "saber-90s": "a1fae3c36c273ea57afe7fea73ff578c961a1103fbcae6f57f3d351187682595",
    "saber-plus1": "899daef7f3f58131dc7d89bfaf98e17fd7c226a5507fe98388478c954eaf26b7",
    "saber-plus2": "ab73754140142c88352d7286a8e938c2ecd68fb993d6f97f9f8139d6a53b14c5",
    "saber-plus3": "a3d5fe1375f967347f18a3cef89131ec0e2c8c4e4767d4116f9f1c1821c6c8b9",
    "saber-r1": "14a7a6f8514576419018f47302d1ef41adc9cdf3c23d886827c0c8ef421cb804",
    "saber-sharp": "e0290be6639ee0c2da9736739cda0a6f876be222eeeb693e82f5943ea143c989",
    "ufiresaber": "fff9278c26018558ea07fd0aff8cbd1304ae1bc0d323f8565cebea9f17da58fe",
    "ufiresaber-90s": "1f606307adac9af518a6cddf598f758e7c655f35242dd0b91cb7d6d9ac396b03",
    "ulightsaber": "bb11cf9a22436f770337184babe8bb4293cbc39e7810d5feb3237b5de69e174f",
    "ulightsaber-90s": "9fa96b6b70ffd93510bf6757bd685ede108dbdc9a7c0d34d53208dd54cd5c224",
    "usaber": "b1e4fd195072beb20f0d0f33edd421bd8be13b1b7a87c9755b862ba9250425c1",
    "usaber-90s": "2b790c3e41adda8dda2a5335478a6d81fda5ba7af348ea96874b1cadb6f0d6d3",
}
