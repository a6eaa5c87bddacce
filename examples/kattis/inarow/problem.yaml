name: In a Row
uuid: 6f1c2b0e-5d47-4a39-9c83-2e7b41d0a5f6
license: permission
rights_owner: The inarow contributors
validation: custom
